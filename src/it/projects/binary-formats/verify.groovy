def reports = new io.github.mrmaven.it.Reports(basedir)

assert reports.failed() == ['unconvertible/plain', 'unnamed-avro/plain']
assert reports.passed().size() == 12
reports.assertFailed('unnamed-avro/plain', 'part-r-00000.avro holds an Avro file', '<inputFormat>', '<format>')
reports.assertFailed('unconvertible/plain', 'input/words.txt, line 2', 'two→2')
def accepted = new File(basedir, 'src/test/mr/sequence/accepted')
assert new File(accepted, 'expected/part.txt').readLines() == new File(accepted, 'input/words.txt').readLines().sort()
assert new File(basedir, 'target/mr/text/gzip/output/part-r-00000.gz').exists()
