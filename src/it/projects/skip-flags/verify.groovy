def reports = new io.github.mrmaven.it.Reports(basedir)
def log = new File(basedir, 'build.log').getText('UTF-8')

assert log.count('Scenarios are skipped.') == 5 + 3 * 4
assert !new File(basedir, 'target/mr-engine/hdfs').exists()
reports.assertFailed('wordcount/wrong', 'it has not been run')
