def project = new File(basedir, 'with space/url-hits')
def log = new File(basedir, 'build.log').text

assert new io.github.mrmaven.it.Reports(project).passed() == ['url-hits/odd-records', 'url-hits/two-days']
assert project.list() as Set == ['.gitattributes', '.gitignore', 'README.md', 'pom.xml', 'src', 'target'] as Set
assert new File(project, 'README.md').text.contains('hadoop jar target/url-hits-1.0-SNAPSHOT.jar com.my_company._new.URLHitsDriver')
assert !new File(project, 'pom.xml').text.contains('<parent>')
assert new File(project, 'target/mr-engine/hdfs-data/id').text.startsWith('3.4.2 ')
assert log.contains('Tests run: 6, Failures: 0')
// The invoker hands the outer build's profiles on with the user's settings.
assert log.substring(log.indexOf('Building url-hits')).readLines()
        .findAll { it.contains('WARNING') && !it.contains('The requested profile "matrix"') } == []
assert log.contains('such as -DjobName=PageViews')
assert !new File(basedir, 'refused').exists()
