package io.github.mrmaven.maven;

import static java.util.stream.Collectors.toSet;

import io.github.mrmaven.plan.Element;
import io.github.mrmaven.plan.Problems;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.PluginParameterExpressionEvaluator;
import org.apache.maven.plugin.descriptor.Parameter;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluationException;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** The plugin's configuration as the user wrote it, including what Maven's binding drops without a word. */
public record PluginXml(MavenSession session, MavenProject project, MojoExecution execution) {
    private static final Pattern MAVENS_OWN = Pattern.compile("(session|settings|project\\.parent)\\..+");

    /** A Maven property, from the command line, the POM or the system, in that order. */
    public @Nullable String property(String name) {
        return Stream.of(session.getUserProperties(), project.getProperties(), session.getSystemProperties())
                .map(properties -> properties.getProperty(name))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    @Nullable
    String filledProperty(String name) {
        String value = property(name);
        return value == null ? null : filled(value);
    }

    /** One of the goal's parameters, as Maven binds it. */
    @Nullable
    String element(String name) {
        Xpp3Dom element = execution.getConfiguration().getChild(name);
        return element == null ? null : evaluate(element.getValue());
    }

    /** The same before Maven binds it: the POM's text or, without one, the parameter's property as an expression. */
    String unevaluated(String name) {
        Xpp3Dom element = execution.getConfiguration().getChild(name);
        return element == null ? "" : Objects.toString(element.getValue(), "");
    }

    @Nullable
    String evaluate(@Nullable String expression) {
        try {
            return Objects.toString(
                    new PluginParameterExpressionEvaluator(session, execution).evaluate(expression), null);
        } catch (ExpressionEvaluationException notMavens) {
            return null;
        }
    }

    WrittenPom written(MavenProject module) {
        return new WrittenPom(module, execution.getPlugin().getKey());
    }

    public Element jobs() {
        Xpp3Dom jobs = execution.getConfiguration().getChild("jobs");
        return jobs == null ? new Element("jobs", "", List.of()) : convert(jobs);
    }

    /** Fills in what the model leaves: properties that a plugin sets during the build, and Maven's own expressions. */
    String filled(String text) {
        return Mentions.filled(text, name -> {
            String asWritten = "${" + name + "}";
            String value = property(name);
            return Objects.toString(
                    value == null && MAVENS_OWN.matcher(name).matches() ? evaluate(asWritten) : value, asWritten);
        });
    }

    private Element convert(Xpp3Dom dom) {
        return new Element(
                dom.getName(),
                filled(Objects.toString(dom.getValue(), "")),
                Arrays.stream(dom.getChildren()).map(this::convert).toList());
    }

    private Set<String> parameters() {
        return execution.getMojoDescriptor().getPluginDescriptor().getMojos().stream()
                .flatMap(mojo -> mojo.getParameters().stream())
                .filter(Parameter::isEditable)
                .map(Parameter::getName)
                .collect(toSet());
    }

    /** Maven ignores a property that nothing reads, so a typo would leave the default in force. */
    List<String> misspeltProperties() {
        List<String> known = parameters().stream().map(name -> "mr." + name).toList();
        return Stream.of(session.getUserProperties(), project.getProperties())
                .flatMap(properties -> properties.stringPropertyNames().stream())
                .filter(name -> name.startsWith("mr.") && !known.contains(name))
                .filter(name -> !new WrittenPom(project, "").uses(name))
                .flatMap(name -> Problems.closest(name, known)
                        .map(meant -> "The plugin has no property " + name + ". Did you mean " + meant + "?")
                        .stream())
                .distinct()
                .toList();
    }

    public void check(Problems problems) {
        Set<String> known = parameters();
        configurations(project)
                .flatMap(configuration -> Arrays.stream(configuration.getChildren()))
                .map(Xpp3Dom::getName)
                .filter(name -> !known.contains(name))
                .forEach(name -> problems.add(
                        "<configuration>", "it has no element <" + name + ">. " + Problems.choose(name, known)));
        if (jobs().children().isEmpty() && !jobIds(project).isEmpty()) {
            problems.add(
                    "<jobs>",
                    "it is inside an <execution>, where the goal " + execution.getGoal()
                            + " does not see it. Move it to the plugin's own <configuration>.");
            problems.throwIfAny();
        }
    }

    List<String> jobIds(MavenProject module) {
        return configurations(module)
                .flatMap(configuration -> Arrays.stream(configuration.getChildren("jobs")))
                .flatMap(jobs -> Arrays.stream(jobs.getChildren()))
                .flatMap(job -> Arrays.stream(job.getChildren("id")))
                .map(id -> String.valueOf(id.getValue()))
                .toList();
    }

    private Stream<Xpp3Dom> configurations(MavenProject module) {
        Plugin plugin = module.getPlugin(execution.getGroupId() + ":" + execution.getArtifactId());
        return plugin == null
                ? Stream.empty()
                : Stream.concat(
                                Stream.ofNullable(plugin.getConfiguration()),
                                plugin.getExecutions().stream().map(PluginExecution::getConfiguration))
                        .filter(Objects::nonNull)
                        .map(Xpp3Dom.class::cast);
    }
}
