package io.github.mrmaven.explain;

import static java.util.stream.Collectors.joining;

import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.fork.HadoopVersion;
import io.github.mrmaven.protocol.LocalPath;
import io.github.mrmaven.protocol.Location;
import io.github.mrmaven.protocol.Thrown;
import io.github.mrmaven.text.CodecRemedy;
import io.github.mrmaven.text.SiteRemedies;
import io.github.mrmaven.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Knows the fix for Hadoop's common errors. Hadoop's jars are asked for only when a failure calls for them. */
public record Remedies(
        List<Path> projectClasspath,
        Supplier<List<Path>> hadoopJars,
        Optional<String> substitution,
        @Nullable Path siteFolder) {
    /** The verifier's own message names the method that it refused. */
    private static final Pattern HADOOP_CHANGED = Pattern.compile(
            "(?:NoSuch(?:Method|Field)Error|NoClassDefFoundError|ClassNotFoundException|IncompatibleClassChangeError|AbstractMethodError|IllegalAccessError|InstantiationError|VerifyError)"
                    + "(?s:.*?org[./]apache[./]hadoop[./](?!examples|streaming|hbase|hive))|NoSuchFieldError: \\w+\\n");

    /** A wrapper prints alike when the exception in it has no message. */
    private static final Pattern UNSEEN_CLASS = Pattern.compile(
            "(?m)(?:ClassNotFoundException|IOException): ((?:[\\w$]+\\.)+[\\w$]+)(?<!Exception|Error)$");

    private static final Pattern NO_CONSTRUCTOR = Pattern.compile("NoSuchMethodException: (\\S+)\\.<init>\\(\\)");
    /** Of an Error without a cause, YARN passes on only the message. */
    private static final Pattern MISSING_MEMBER = Pattern.compile(
            "(?:NoSuchMethod|YARN: )Error: '?(?:\\S+ )?([\\w.$]+)\\.[\\w$<>]+\\(|(?:NoSuchField|YARN: )Error: Class ([\\w.$]+) |(?:IllegalAccess|YARN: )Error: .*?(?:method|field) '?(?:\\S+ )?([\\w.$]+)\\.[\\w$<>]+");

    /** On a cluster, a scenario's folder ends in a digest of its name. */
    private static final String BELOW_A_PLACEHOLDER =
            "(?:" + Location.EMBEDDED_FILE_SYSTEM + Location.EMBEDDED_BASE + "|.*-\\p{XDigit}{12})/";

    /** The remedy {@code inPlace} is for a run on data that is not staged. */
    private record Rule(Pattern error, String remedy, String inPlace) {
        Rule(String error, String remedy) {
            this(Pattern.compile(error), remedy, remedy);
        }
    }

    private static final List<Rule> RULES = List.of(
            new Rule(
                    "Type mismatch in key from map: expected \\S+, received \\S*?(\\w+)(?:\\s|$)",
                    "Call job.setMapOutputKeyClass($1.class), or have the mapper write the declared type. If the mapper is not"
                            + " yours, check setMapperClass and put @Override on map()."),
            new Rule(
                    "Type mismatch in value from map: expected \\S+, received \\S*?(\\w+)(?:\\s|$)",
                    "Call job.setMapOutputValueClass($1.class), or have the mapper write the declared type."),
            new Rule(
                    "wrong (key|value) class",
                    "A combiner must write the mapper's output types, and a reducer those of setOutputKeyClass and"
                            + " setOutputValueClass. Make the $1 classes agree."),
            new Rule(
                    "LongWritable cannot be cast to (?:class )?org.apache.hadoop.io.Text",
                    "TextInputFormat gives a mapper LongWritable keys. Declare Mapper<LongWritable, Text, ...>, or use KeyValueTextInputFormat."),
            new Rule(
                    "Input path does not exist: " + BELOW_A_PLACEHOLDER + "(input/.+)",
                    "Add $1 to the scenario, or correct the name in the job's arguments or <inputs>."),
            new Rule(
                    "Input path does not exist: " + BELOW_A_PLACEHOLDER + "(work|output)(/.+)",
                    "No earlier step wrote @{mr.$1}$2. Give both steps the same path."),
            new Rule(
                    "Input Pattern " + BELOW_A_PLACEHOLDER + "(input|work|output)(/.+) matches 0 files",
                    "No file matches @{mr.$1}$2. Correct the pattern, or the names of the files that it is meant for."),
            new Rule(
                    Pattern.compile("Input path does not exist: (.+)|Input Pattern ([^*?\\[{\\n]+)/.* matches 0 files"),
                    "Nothing is staged at $1$2. Pass @{mr.input} to the driver or, if it hard-codes the path, stage there"
                            + " with <inputs><input><to>$1$2</to></input></inputs>.",
                    "Correct mr.input, which is read in place. If the driver hard-codes that path, pass it @{mr.input}."),
            new Rule(
                    "Path is not a file|Not a file: ",
                    "That is a folder. If your code opens it, name a file in it, such as part-r-00000. If it is in a job's input, set"
                            + " mapreduce.input.fileinputformat.input.dir.recursive to true."),
            new Rule(
                    "Output directory \\S+ already exists",
                    "Every Hadoop job needs a new output folder. Give it one, such as @{mr.work}/step1 or @{mr.output}."),
            new Rule(
                    "URISyntaxException: Illegal character in path at index \\d+: file:",
                    "Hadoop takes no space or the like in a local path of -files, -libjars or -archives. Put the file in the"
                            + " scenario's input/, stage it with an <input> whose <to> is below @{mr.work}, and name it there."),
            new Rule(
                    "return value of \"org.apache.hadoop.\\w+.(?:Cluster|JobClient).getJob\\(",
                    Words.pasteable(
                            "Hadoop's local runner shows a job only to the client that submitted it. If the id is right, test this job with -Dmr.engine=embedded-yarn.")),
            new Rule(
                    "Cannot run program .*error(?:=|: )2\\b",
                    "Install that program or, if it is a script, the one in its #! line, and save it with Unix line ends."),
            new Rule(
                    "Too many counters: ",
                    "Counters are for a few fixed names; write counts by data as output. If the cluster allows more, set mapreduce.job.counters.max among the job's <properties>."),
            new Rule(
                    "Too many counter groups: ",
                    "Use a few fixed groups. If the cluster allows more, set mapreduce.job.counters.groups.max among the job's <properties>."),
            new Rule(
                    "Illegal partition for ",
                    "getPartition must return 0 to numPartitions - 1. For a hash, use (hash & Integer.MAX_VALUE) % numPartitions."),
            new Rule(
                    "No space left on device|Could not find any valid local directory|No space available in any of the local",
                    "The disk is full where the task keeps its data. Free some space and build again."),
            new Rule(
                    "OutOfMemoryError",
                    Words.pasteable(
                            "Stream the values instead of collecting them. If the job does need more memory, use -Dmr.argLine=-Xmx4g.")),
            new Rule(
                    "No FileSystem for scheme \"?(s3a|s3n|s3)",
                    "Add org.apache.hadoop:hadoop-aws to the dependencies, and use s3a://."),
            new Rule(
                    "No FileSystem for scheme \"?(\\w+)",
                    "Add the artifact that provides the file system '$1' to the dependencies."),
            new Rule(
                    "cannot submit applications to queue|does not have permission to submit|unknown queue|to non-leaf queue|No matching queue|Reject application",
                    "Name a queue that this user may use in mapreduce.job.queuename, among the job's <properties>. 'mapred queue -showacls' lists them."),
            new Rule("QuotaExceededException", SiteRemedies.QUOTA),
            new Rule(
                    "Cannot initialize Cluster",
                    "Check mapreduce.framework.name; yarn needs org.apache.hadoop:hadoop-mapreduce-client-jobclient."),
            new Rule(
                    "ArrayIndexOutOfBoundsException: Index \\d+ out of bounds for length \\d+\\n\\tat \\S+\\.(?:main|run)\\(",
                    "The driver may want more arguments. List them in <args>."),
            new Rule(
                    ClusterRemedies.MISSING_CLASS.pattern(),
                    "Add the library with $1 to the project's dependencies, in compile or runtime scope."));

    /** The project's own classes come first on its class path. */
    Path classes() {
        return projectClasspath.get(0);
    }

    Optional<String> forFailure(Thrown thrown, boolean readsInPlace) {
        String text = LocalPath.asDeclared(thrown.text())
                + thrown.root().frames().stream()
                        .limit(1)
                        .map(frame -> "\n\tat " + frame)
                        .collect(joining());
        Optional<String> ofCluster =
                ClusterRemedies.forMemory(thrown).or(() -> ClusterRemedies.forFailure(text, siteFolder, this::classes));
        if (ofCluster.isPresent()) {
            return ofCluster;
        }
        Matcher constructor = NO_CONSTRUCTOR.matcher(text);
        if (constructor.find()) {
            return Optional.of(constructorRemedy(constructor.group(1)));
        }
        Matcher member = MISSING_MEMBER.matcher(text);
        Optional<String> conflict = member.find()
                ? conflictRemedy(IntStream.rangeClosed(1, member.groupCount())
                        .mapToObj(member::group)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElseThrow())
                : Optional.empty();
        if (conflict.isPresent()) {
            return conflict;
        }
        if (substitution.isPresent()
                && HADOOP_CHANGED.matcher(thrown.text() + "\n").find()) {
            return Optional.of(substitution.get()
                    + " What it uses there is gone or has changed. Compile it against org.apache.hadoop:hadoop-client:"
                    + HadoopVersion.PLUGINS.text()
                    + ", if only in a profile, and replace whatever the compiler then refuses."
                    + " A tool such as hadoop-streaming needs a newer version too.");
        }
        return ownClassRemedy(thrown).or(() -> byRule(text, readsInPlace));
    }

    /** Only in a container are the project's classes in Hadoop's own class loader. */
    private Optional<String> ownClassRemedy(Thrown thrown) {
        boolean localTask = thrown.chain().stream()
                .flatMap(cause -> cause.frames().stream())
                .anyMatch(frame -> frame.contains(".LocalJobRunner$"));
        return UNSEEN_CLASS
                .matcher(thrown.text())
                .results()
                .map(name -> name.group(1))
                .filter(name -> thrown.chain().stream().map(Thrown.Cause::type).noneMatch(name::equals))
                .filter(name -> localTask && holder(projectClasspath, name).isPresent())
                .findFirst()
                .map(name -> "The project has " + name
                        + ", but it is looked for in Hadoop's own class loader, which holds it only in a container."
                        + Words.pasteable(" Test this job with -Dmr.engine=embedded-yarn."));
    }

    private Optional<String> byRule(String text, boolean readsInPlace) {
        Optional<String> codec = CodecRemedy.forFailure(text);
        if (codec.isPresent()) {
            return codec;
        }
        for (Rule rule : RULES) {
            Matcher error = rule.error().matcher(text);
            if (error.find()) {
                StringBuilder upToRemedy = new StringBuilder();
                error.appendReplacement(upToRemedy, readsInPlace ? rule.inPlace() : rule.remedy());
                return Optional.of(upToRemedy.substring(error.start()));
            }
        }
        return Optional.empty();
    }

    private String constructorRemedy(String className) {
        String name = Words.simpleName(className);
        if (className.equals("org.apache.hadoop.io.ArrayWritable")) {
            return "Hadoop can't create an ArrayWritable. Use a subclass whose constructor without arguments names the item class.";
        }
        return isInnerClass(className)
                ? name + " is an inner class, which Hadoop can't create. Declare it static."
                : "Hadoop creates " + name + " by reflection. Add a constructor without arguments.";
    }

    /** A nested class is an inner one if its own class file does not list it as static. */
    private boolean isInnerClass(String className) {
        String internalName = className.replace('.', '/');
        ClassNode type = new ClassNode();
        projectClasspath.stream()
                .flatMap(entry -> classFile(entry, className).stream())
                .findFirst()
                .ifPresent(bytes -> new ClassReader(bytes).accept(type, ClassReader.SKIP_CODE));
        return type.innerClasses.stream()
                .anyMatch(nested -> nested.name.equals(internalName) && (nested.access & Opcodes.ACC_STATIC) == 0);
    }

    private Optional<String> conflictRemedy(String className) {
        String elsewhere = substitution
                .map(text -> ". " + text + Words.pasteable(" An older one may fit, as with -Dmr.hadoopVersion=3.3.6."))
                .orElse(", as it would on a cluster.");
        return holder(hadoopJars.get(), className)
                .flatMap(
                        winner -> holder(projectClasspath, className)
                                .filter(own -> !own.equals(winner))
                                .map(
                                        own -> "Hadoop's " + FileTree.name(winner) + " wins over the project's "
                                                + FileTree.name(own) + elsewhere
                                                + " Tasks get the project's if its POM declares it in compile scope, and"
                                                + " mapreduce.job.classloader or mapreduce.job.user.classpath.first is true. For the driver, shade the library in a module of its own."));
    }

    private static Optional<Path> holder(List<Path> classpath, String className) {
        return classpath.stream()
                .filter(entry -> classFile(entry, className).isPresent())
                .findFirst();
    }

    private static Optional<byte[]> classFile(Path classpathEntry, String className) {
        String name = className.replace('.', '/') + ".class";
        // Even without a parent, a loader opens the JDK's classes. Only findResource keeps to the entry.
        try (URLClassLoader resources =
                        new URLClassLoader(new URL[] {classpathEntry.toUri().toURL()}, null);
                InputStream in = resources.findResource(name) == null ? null : resources.getResourceAsStream(name)) {
            return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
