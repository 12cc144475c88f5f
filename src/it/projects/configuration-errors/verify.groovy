def log = new File(basedir, 'build.log').getText('UTF-8')

['9 configuration errors', 'Did you mean timeout?', 'Did you mean mainClass?', 'Did you mean @{mr.input}?', '${undefined}',
 "'../up'", "the key 'expect.fail' is unknown", 'src/test/mr/orphan', "'nothing' matches nothing", 'mr.forkCount'].each {
    assert log.contains(it)
}
assert !new File(basedir, 'target/mr-engine').exists()
return true
