[wordcount: 4, 'matrix-multiply': 4, weather: 3, 'multi-matrix': 4, join: 3].each { name, scenarios ->
    def module = new File(basedir, name)
    new io.github.mrmaven.it.Reports(module).assertAllPassed(scenarios)
    assert new File(module, 'src/main/java/com/acme/package-info.java').text.contains('package com.acme;')
}
assert new File(basedir, 'build.log').text.contains('Use one of: join, matrix-multiply, multi-matrix, starter, weather, wordcount.')
assert !new File(basedir, 'refused').exists()
return true
