def log = new File(basedir, 'build.log').getText('UTF-8')

assert log.contains('5 golden files changed') && log.contains('5 scenarios: 5 passed')
assert log.count('0 missing, 0 unexpected, 10,000,000 changed') == 1
assert log.count('0 missing, 0 unexpected, 1 changed') == 4
assert !log.contains('OutOfMemoryError')
assert new File(basedir, 'src/test/mr/any-order/long-record/expected/part.txt').length() == 104857603
// Two gigabytes need not stay.
assert new File(basedir, 'src/test').deleteDir() && new File(basedir, 'target').deleteDir()
