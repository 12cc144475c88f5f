def reports = new io.github.mrmaven.it.Reports(basedir)
def log = new File(basedir, 'build.log').getText('UTF-8')

assert log.contains('is not staged. Run: mvn mr:stage')
assert log.contains('it has not been run')
assert log.contains('has not been fetched. Run: mvn mr:fetch')
assert log.contains('0 files uploaded, 1 unchanged')
reports.assertAllPassed(1)
