def reports = new io.github.mrmaven.it.Reports(basedir)

reports.assertAllPassed(31)
