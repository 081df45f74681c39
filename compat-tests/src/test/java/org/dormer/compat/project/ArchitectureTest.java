package org.dormer.compat.project;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** Read from the build directories, because the jars hold relocated libraries. */
  private static final JavaClasses MAIN =
      new ClassFileImporter()
          .importPaths(
              Stream.of("evaluator", "rewriter", "driver", "proxy-server")
                  .map(module -> Path.of("..", module, "target", "classes"))
                  .toList());

  private static final String EVALUATOR = "org.dormer.evaluator..";
  private static final String REWRITER = "org.dormer.rewriter..";
  private static final String PLAN = "org.dormer.rewriter.plan..";
  private static final String OPTIMIZER = "org.dormer.rewriter.optimizer..";
  private static final String EXECUTION = "org.dormer.rewriter.execution..";
  private static final String DRIVER = "org.dormer.driver..";
  private static final String PROXY = "org.dormer.proxy..";
  private static final String CLI = "org.dormer.cli..";

  @Test
  void everyClassBelongsToAModule() {
    classes().should().resideInAnyPackage(EVALUATOR, REWRITER, DRIVER, PROXY, CLI).check(MAIN);
  }

  @Test
  void evaluatorKnowsNothingOfSqlOrItsCallers() {
    forbid(EVALUATOR, "java.sql..", "javax.sql..", REWRITER, DRIVER, PROXY, CLI);
  }

  @Test
  void rewriterKnowsNothingOfItsCallers() {
    forbid(REWRITER, DRIVER, PROXY, CLI);
  }

  @Test
  void driverKnowsNothingOfTheProxy() {
    forbid(DRIVER, PROXY, CLI);
  }

  @Test
  void proxyKnowsNothingOfTheCommand() {
    forbid(PROXY, CLI);
  }

  @Test
  void calciteStaysInThePlanner() {
    noClasses()
        .that()
        .resideOutsideOfPackages(PLAN, OPTIMIZER, EXECUTION)
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.calcite..")
        .check(MAIN);
  }

  @Test
  void binderAndExecutorKnowNoRule() {
    forbid("org.dormer.rewriter.bind..", PLAN, OPTIMIZER);
    forbid(EXECUTION, OPTIMIZER);
  }

  @Test
  void serverLibrariesStayInTheProxy() {
    for (String embedded : List.of(EVALUATOR, REWRITER, DRIVER)) {
      forbid(embedded, "io.netty..", "com.zaxxer.hikari..", "picocli..");
    }
  }

  @Test
  void noVendorDriverIsLinked() {
    forbid("org.dormer..", "org.sqlite..", "com.mysql..", "org.mariadb..");
  }

  @Test
  void importsBetweenPackagesPointOneWay() {
    slices().matching("org.dormer.(**)").should().beFreeOfCycles().check(MAIN);
  }

  @Test
  void packagesAreNamedForTheirJob() {
    noClasses()
        .should()
        .resideInAnyPackage("..util..", "..utils..", "..common..", "..impl..")
        .check(MAIN);
  }

  @Test
  void everyPackageIsNullMarked() {
    assertThat(MAIN.stream().map(JavaClass::getPackage).distinct())
        .allMatch(found -> found.isAnnotatedWith(NullMarked.class), "@NullMarked");
  }

  private static void forbid(String user, String... used) {
    noClasses()
        .that()
        .resideInAPackage(user)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(used)
        .check(MAIN);
  }
}
