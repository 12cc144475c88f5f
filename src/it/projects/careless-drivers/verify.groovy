def reports = new io.github.mrmaven.it.Reports(basedir)
def log = new File(basedir, 'build.log').getText('UTF-8')

reports.assertAllPassed(16)
assert log.contains('unclosed/text: A task never closed extra-m-00000') && log.contains('cleanup()')
assert log =~ /fixed-paths\/first: The job 'count' names no jar/
assert !(log =~ /old-api\/first: The job/)
assert log =~ /skewed\/first: Heavy skew in the job 'count': reducer \d of 3 got 100% of 20,000 records/
assert !log.contains('LocalJobRunner')
// The worker is replaced only after the two drivers that leave a thread running.
assert new File(basedir, 'target/mr-engine').list().findAll { it.startsWith('worker') }.size() == 3
