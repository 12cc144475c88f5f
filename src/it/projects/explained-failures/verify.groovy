def reports = new io.github.mrmaven.it.Reports(basedir)

assert reports.passed() == ['chain/expected-on-stderr', 'isolated-guava/s']
reports.assertFailed('swallowed-job/s', 'step 1 (Faults) exited with 0, but its Hadoop job failed.',
        'NumberFormatException: For input string', 'at Tasks$Parsing.map(Tasks.java:',
        'while mapping input/numbers.txt, line 2: 2→3x', 'Rerun:    mvn verify -Dmr.only=swallowed-job/s')
reports.assertFailed('swallowed-job/other-failure', 'failed, but not with "mapreduce.Job"')
reports.assertFailed('swallowed-submission/s', 'exited with 0, but its Hadoop job could not be submitted', 'already exists')
reports.assertFailed('swallowed-early/s', 'the output folder /mr/output does not exist', 'stopwords.txt')
reports.assertFailed('reducer/s', 'at Tasks$ParsingReducer.reduce', 'while reducing the key 2→3x')
reports.assertFailed('old-api/s', 'at Tasks$OldParsing.map', 'while mapping input/numbers.txt, line 2')
reports.assertFailed('key-type/s', 'job.setMapOutputKeyClass(Text.class)')
reports.assertFailed('value-type/s', 'job.setMapOutputValueClass(IntWritable.class)')
reports.assertFailed('no-constructor/s', 'Tasks$NeedsArgument by reflection. Add a constructor without arguments')
reports.assertFailed('inner-class/s', 'Tasks$Inner is an inner class', 'Declare it static')
reports.assertFailed('partition/s', 'Illegal partition', 'Integer.MAX_VALUE')
reports.assertFailed('missing-input/s', 'Nothing is staged at hdfs://localhost:9000/nowhere')
reports.assertFailed('memory/s', 'OutOfMemoryError', '-Dmr.argLine=-Xmx')
reports.assertFailed('task-exit/s', 'System.exit(0) was called', 'at Tasks$Exiting.map')
reports.assertFailed('committer/s', 'no committer today')
reports.assertFailed('commit/s', 'no commit today')
reports.assertFailed('short-file/s', 'records are missing from extra-m-00000', 'cleanup()')
reports.assertFailed('other-file-system/s', "refuse the file system 'webhdfs'")
reports.assertFailed('old-guava/s', 'NoSuchMethodError', "Hadoop's guava-3", "the project's guava-14.0.1.jar", 'mapreduce.job.classloader')
reports.assertFailed('halt/s', 'exited with 3')
reports.assertFailed('no-class/s', 'faulty.Absent is not in the project')
reports.assertFailed('chain/s', 'step 1 (Faults) exited with 2', 'Usage: Faults')
reports.assertFailed('endless/s', 'timed out', 'at Tasks$Endless.map', 'while mapping input/numbers.txt, line 1')
assert log =~ /endless\/s: faulty: map \d+%, reduce 0%/
