def reports = new io.github.mrmaven.it.Reports(basedir)
def log = new File(basedir, 'build.log').getText('UTF-8')

assert reports.passed() == ['wordcount/right']
reports.assertFailed('wordcount/rows', '1 missing, 1 unexpected, 1 changed', 'changed, part.txt:2', '- b→3', '+ b→2',
        'missing, part.txt:3', '+ c→1', 'mvn verify -Dmr.only=wordcount/rows')
reports.assertFailed('wordcount/counter', 'counter.TaskCounter.MAP_OUTPUT_RECORDS: expected 4, got 3')
reports.assertFailed('wordcount/unexpected-success', 'must fail with "boom"')
assert log =~ /Failed to execute goal \S+:check/
