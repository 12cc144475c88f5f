// Maven has written pom.xml and unpacked every template into mr-templates. This keeps the chosen one, in the user's
// package and under the user's job name.
import java.nio.file.Files
import java.util.regex.Matcher
import javax.lang.model.SourceVersion

def options = request.properties
def project = new File(request.outputDirectory, request.artifactId)
def pom = new File(project, 'pom.xml')
def templates = new File(project, 'mr-templates')
def template = options.getProperty('template')
def jobName = options.getProperty('jobName')

// The archetype plugin checks no option in batch mode, so a refusal has to take back what it wrote.
def refuse = { String message ->
    templates.deleteDir()
    pom.delete()
    project.delete()
    def parent = new File(request.outputDirectory, 'pom.xml')
    if (parent.isFile()) {
        def module = /\s*<module>\Q${request.artifactId}\E<\/module>/
        parent.write(parent.getText('ISO-8859-1').replaceFirst(module, ''), 'ISO-8859-1')
    }
    throw new IllegalArgumentException(message)
}

def known = (templates.list() as List).findAll { it != 'common' }.sort()
if (!(template in known)) {
    refuse("There is no template '$template'. Use one of: ${known.join(', ')}.")
}
if (!(jobName ==~ /[A-Z][A-Za-z0-9]*/)) {
    refuse("The jobName '$jobName' is no class name. Use letters and digits, a capital first, such as -DjobName=PageViews.")
}
if (!(options.getProperty('hadoopVersion') ==~ /\d+\.\d+[\w.-]*/)) {
    refuse("'${options.getProperty('hadoopVersion')}' is no Hadoop version. Give one such as -DhadoopVersion=3.4.2.")
}

// The package defaults to the groupId, which may hold what Java forbids, such as hyphens.
def packageName = request.package.split(/\./).collect { part ->
    def name = part.replaceAll(/[^\p{javaJavaIdentifierPart}]/, '_')
    SourceVersion.isName(name) ? name : "_$name"
}.join('.')

def isStarter = template == 'starter'
def templateId = isStarter ? 'page-views' : template
def jobId = jobName == 'PageViews'
        ? templateId
        : jobName.replaceAll(/(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/, '-').toLowerCase(Locale.ROOT)

def rename = { String text ->
    text.replace('PageViews', jobName)
            .replace('page-views', jobId)
            .replace("<id>$templateId</id>", "<id>$jobId</id>")
            .replace("src/test/mr/$templateId/", "src/test/mr/$jobId/")
            .replaceAll(/io\.github\.mrmaven\.(cases\.\w+|starter)/, Matcher.quoteReplacement(packageName))
            .replaceAll(/io\/github\/mrmaven\/(cases\/\w+|starter)/, Matcher.quoteReplacement(packageName.replace('.', '/')))
}

def chosen = new File(templates, template)
def files = [:]
new File(chosen, 'src').eachFileRecurse(groovy.io.FileType.FILES) { file ->
    def path = chosen.toPath().relativize(file.toPath()).toString().replace(File.separator, '/')
    files[rename(path)] = file.name.endsWith('.java') ? rename(file.getText('UTF-8')).getBytes('UTF-8') : file.bytes
}

// Only the jobs are the template's; in a multi-module build Maven has added a parent around them.
def jobs = /(?s)<jobs>.*<\/jobs>/
def jobsXml = rename((isStarter ? pom : new File(chosen, 'pom.xml')).getText('UTF-8').find(jobs))

def common = { String name -> new File(templates, "common/$name") }
def about = rename(new File(chosen, 'README.md').getText('UTF-8')).replaceAll(/(?m)^#/, '##')
files['README.md'] = common('README.md').getText('UTF-8')
        .replace('ARTIFACT_ID', request.artifactId)
        .replace('JAR_VERSION', request.version)
        .replace('JOB_ID', jobId)
        .replace('MAIN_CLASS', jobsXml.find(/<mainClass>(.*?)</) { it[1] })
        .concat("\n$about")
        .getBytes('UTF-8')
// Archetypes drop files that are named like Git's.
files['.gitignore'] = common('gitignore').bytes
files['.gitattributes'] = common('gitattributes').bytes

files.each { path, bytes ->
    def file = new File(project, path)
    if (file.exists()) {
        println "Kept the existing $file"
    } else {
        Files.createDirectories(file.parentFile.toPath())
        file.bytes = bytes
    }
}
pom.write(pom.getText('UTF-8').replaceFirst(jobs, Matcher.quoteReplacement(jobsXml)), 'UTF-8')
templates.deleteDir()
