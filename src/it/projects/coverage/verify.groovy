def reports = new io.github.mrmaven.it.Reports(basedir)

reports.assertAllPassed(1)
def covered = new File(basedir, 'target/site/jacoco/jacoco.csv').readLines().tail()*.split(',')
        .collectEntries { [it[2], [missed: it[3] as int, covered: it[4] as int]] }
assert covered['Covered.Lines'].missed == 0 && covered['Covered.Lines'].covered > 0
assert covered['Covered.First'].missed == 0 && covered['Covered.First'].covered > 0
assert covered['Covered'].covered > 0
