['left', 'right'].each { new io.github.mrmaven.it.Reports(new File(basedir, it)).assertAllPassed(2) }
return true
