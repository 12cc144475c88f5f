def reports = new io.github.mrmaven.it.Reports(basedir)
def log = new File(basedir, 'build.log').getText('UTF-8')

def golden = { name -> new File(basedir, "src/test/mr/wordcount/$name") }
reports.assertAllPassed(4)
assert golden('new/expected/part.txt').text == 'a\t1\nb\t1\nc\t1\nd\t1\n'
assert golden('empty/expected/part.txt').text == ''
assert golden('outdated/expected').list() as List == ['part.txt']
assert golden('matching/expected/part.txt').text == 'b\t2\r\na\t1'
assert log.contains('deleted src/test/mr/wordcount/outdated/expected/gone.txt')
assert log.contains('4 golden files changed')
