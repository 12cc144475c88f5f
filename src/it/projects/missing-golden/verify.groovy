def reports = new io.github.mrmaven.it.Reports(basedir)

reports.assertFailed('wordcount/new', 'no golden files', 'mvn mr:accept -Dmr.only=wordcount/new')
reports.assertFailed('wordcount/empty', 'no golden files')
