def log = new File(basedir, 'build.log').getText('UTF-8')

assert log.contains('No scenarios to run in this module.')
['stage', 'run', 'fetch', 'check', 'accept', 'help'].each { assert log.contains("mr:$it") }
return true
