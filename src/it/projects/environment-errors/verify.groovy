def log = new File(basedir, 'build.log').getText('UTF-8')

assert log.contains('it is inside an <execution>')
assert log.contains('The project has no Hadoop among its dependencies')
assert log.contains('The embedded engines run Hadoop 3.3 and newer, not 2.10.2')
assert log.contains('no-such-java is no Java launcher')
assert !new File(basedir, 'target/mr-engine').exists()
