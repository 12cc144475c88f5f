def reports = new io.github.mrmaven.it.Reports(basedir)
def log = new File(basedir, 'build.log').getText('UTF-8')

assert log.findAll(/Failed to execute goal \S+:(\w+)/) { it[1] } == ['run', 'check', 'accept', 'check']
assert log.contains('no check has reported them: wordcount/broken')
assert reports.passed() == ['wordcount/right']
reports.assertFailed('wordcount/broken', 'step 1 (WordCount) exited with 1: its Hadoop job failed.',
        'at WordMapper.map(WordMapper.java:', 'while mapping input/words.txt, line 2: nul\\x00byte',
        'Full log: target/mr/wordcount/broken/job.log')
assert new File(basedir, 'src/test/mr/wordcount/broken/expected/part.txt').text == 'a\t1\nb\t2\n'
