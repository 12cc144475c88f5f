def log = new File(basedir, 'build.log').getText('UTF-8')
def reports = new io.github.mrmaven.it.Reports(basedir)

assert log =~ /stale: .*double\.py/
assert !log.contains('if it is misspelt')
reports.assertFailed('streaming/bad', "ValueError: invalid literal for int() with base 10: '4x")
reports.assertFailed('vanished/bad', 'MetricsUtil', 'Compile it against org.apache.hadoop:hadoop-client:3.5.0')
