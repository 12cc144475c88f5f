package io.github.mrmaven;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String ROOT = "io.github.mrmaven.";
    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.github.mrmaven");

    @Test
    void onlyTheGoalsAndTheirAdaptersImportMaven() {
        noClasses()
                .that()
                .resideOutsideOfPackages(ROOT + "mojo", ROOT + "maven", ROOT + "help")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.maven..", "org.eclipse.aether..", "org.codehaus.plexus..")
                .check(MAIN);
    }

    @Test
    void hadoopNeverLoadsInMavensJvm() {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + "worker..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.hadoop..", ROOT + "worker..")
                .check(MAIN);
    }

    @Test
    void theWorkerBringsNoLibraryIntoTheUsersJvm() {
        classes()
                .that()
                .resideInAnyPackage(ROOT + "worker..", ROOT + "protocol", ROOT + "text")
                .and()
                .resideOutsideOfPackage(ROOT + "worker.agent")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "java..",
                        "org.jspecify..",
                        "org.apache.hadoop..",
                        "org.apache.log4j..",
                        ROOT + "worker..",
                        ROOT + "protocol",
                        ROOT + "text")
                .check(MAIN);
    }

    @Test
    void dependenciesPointOneWay() {
        slices().matching(ROOT + "(**)").should().beFreeOfCycles().check(MAIN);
    }

    @Test
    void everyPackageDeclaresItsNullness() {
        assertThat(MAIN.stream()
                        .map(type -> type.getPackage())
                        .filter(found -> !found.getName().equals(ROOT + "help")))
                .isNotEmpty()
                .allMatch(found -> found.isAnnotatedWith("org.jspecify.annotations.NullMarked"));
    }

    @Test
    void hooksReachARunThroughOneDoor() {
        // The other two hold what is true of the JVM for its whole life.
        fields().that()
                .areStatic()
                .and()
                .areDeclaredInClassesThat()
                .resideInAPackage(ROOT + "worker..")
                .and()
                .areDeclaredInClassesThat()
                .haveNameNotMatching(".*\\.(RunContext|Lifeline|Agent)")
                .should()
                .beFinal()
                .andShould()
                .notHaveRawType(assignableTo(ThreadLocal.class))
                .check(MAIN);
    }

    @Test
    void onlyItsOwnPackageKnowsAnEnginesClass() {
        // The embedded engine is the one that shake and start always use, and that the daemons are clients of.
        noClasses()
                .that()
                .resideOutsideOfPackage("..engine")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(".*(Cluster|Yarn)(Worker)?Engine")
                .check(MAIN);
    }

    @Test
    void theCoreKnowsNothingOfItsCallers() {
        noClasses()
                .that()
                .resideInAnyPackage(ROOT + "run", ROOT + "state", ROOT + "plan", ROOT + "engine")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        ROOT + "goal",
                        ROOT + "init",
                        ROOT + "watch",
                        ROOT + "shake",
                        ROOT + "sample",
                        ROOT + "maven",
                        ROOT + "mojo")
                .check(MAIN);
    }
}
