package dev.millrace.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.millrace");

  private static final String[] PLUGINS = {
    "dev.millrace.transforms..",
    "dev.millrace.actions..",
    "dev.millrace.libraries..",
    "dev.millrace.hop..",
    "dev.millrace.storage..",
    "dev.millrace.studio.."
  };

  /** The JDK's ways to read, write, list, move or delete a file. Those that only look are free. */
  private static final Pattern OPENS_A_FILE =
      Pattern.compile(
          String.join(
              "|",
              "java.nio.file.Files.(new|read(All|String)|lines|write|list|walk|find|mismatch|create|copy|move|delete).*",
              "java.nio.channels.\\w*FileChannel.open\\(.*",
              "java.io.(File(InputStream|OutputStream|Reader|Writer)|RandomAccessFile).<init>.*",
              "java.io.File.(list|create|mkdir|rename|delete).*",
              "java.util.(zip.ZipFile|jar.JarFile).<init>.*"));

  /** The classes that may use those, as patterns, each with the reason. */
  private static final Map<String, String> OPEN_FILES_THEMSELVES =
      Map.of(
          "actions.files.(DiskTransfer|FolderMove|StagedCopy|Tree|Deletion|RealPaths)",
          "between paths it renames, and keeps folders, links, times and ACLs; a storage has only bytes",
          "storage.s3.(HttpClients|Part)",
          "certificates are no data, and a storage has no run to give it a spill file",
          "storage.sftp.(Credentials|HostKeys)|actions.mail.Smtp",
          "keys and certificates are no data",
          "actions.fileexists.LocationState",
          "a folder is not stable while a staged file in it grows, and a storage hides those",
          "libraries.databases.(SqliteFile|SqliteLibrary|Drivers)",
          "SQLite opens its own file, and drivers are code",
          "hop.(file.(Xml|Json)File|project.(Metadata|FileList))|actions.command.ProgramLauncher|libraries.formats.MarkedText|studio.*",
          "definitions, their SQL and their scripts are no data",
          "actions.command.ChildProcess|hop.fields.adding.Machine",
          "they ask the kernel, through /proc");

  @Test
  void theSpiNeedsOnlyTheJdkAndTwoMarkers() {
    classes()
        .that()
        .resideInAPackage("dev.millrace.api..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("dev.millrace.api..", "java..", "javax..", "org.jspecify..", "org.pf4j")
        .check(CLASSES);
  }

  @Test
  void aBundledPluginUsesNothingThatAStrangersCannot() {
    noClasses()
        .that()
        .resideInAnyPackage(PLUGINS)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.millrace.engine..", "dev.millrace.cli..", "dev.millrace.testkit..")
        .check(CLASSES);
  }

  @Test
  void aBundledPluginReachesDataFilesThroughTheEngine() {
    List<String> openers =
        CLASSES.that(JavaClass.Predicates.resideInAnyPackage(PLUGINS)).stream()
            .filter(
                type ->
                    type.getAccessesFromSelf().stream()
                        .anyMatch(
                            use -> OPENS_A_FILE.matcher(use.getTarget().getFullName()).matches()))
            .map(type -> type.getName().replaceAll("^dev.millrace.|\\$.*", ""))
            .toList();

    assertThat(openers)
        .as("use Planning's reads, writes, lists or storage")
        .allMatch(name -> OPEN_FILES_THEMSELVES.keySet().stream().anyMatch(name::matches));
    OPEN_FILES_THEMSELVES.forEach(
        (allowed, reason) ->
            assertThat(openers).as(reason).anyMatch(name -> name.matches(allowed)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"dev.millrace.transforms", "dev.millrace.actions"})
  void nothingKnowsATransformOrAnActionButItself(String kind) {
    slices().matching(kind + ".(*)..").should().notDependOnEachOther().check(CLASSES);
    noClasses()
        .that()
        .resideOutsideOfPackage(kind + "..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(kind + "..")
        .check(CLASSES);
  }

  @Test
  void onlyTheHopPluginsKnowHop() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.millrace.hop..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.millrace.hop..")
        .check(CLASSES);
  }

  @Test
  void onlyItsEngineKnowsSpark() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.millrace.spark..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.spark..", "scala..")
        .check(CLASSES);
  }

  @Test
  void dependenciesPointOneWay() {
    slices().matching("dev.millrace.(*)..").should().beFreeOfCycles().check(CLASSES);
    slices().matching("dev.millrace.engine.(*)..").should().beFreeOfCycles().check(CLASSES);
    slices().matching("dev.millrace.spark.(*)..").should().beFreeOfCycles().check(CLASSES);
  }

  @ParameterizedTest
  @CsvSource({"transforms, TransformContract", "actions, ActionContract"})
  void everyBundledTypeInheritsItsContract(String kind, String contract) throws IOException {
    for (File module : Path.of("../plugins", kind).toFile().listFiles(File::isDirectory)) {
      try (Stream<Path> files = Files.walk(module.toPath().resolve("src/test"))) {
        assertThat(files.filter(Files::isRegularFile))
            .as(module.getName())
            .anySatisfy(file -> assertThat(file).content().contains("extends " + contract));
      }
    }
  }

  @Test
  void everyPluginIsShipped() throws IOException {
    Path plugins = Path.of("../plugins");
    String shipped =
        Files.readString(plugins.resolve("bundle/pom.xml"))
            + Files.readString(plugins.resolve("hop/pom.xml"));
    try (Stream<Path> files = Files.walk(plugins, 3)) {
      assertThat(
              files
                  .filter(file -> plugins.relativize(file).getNameCount() == 3)
                  .filter(file -> file.endsWith("pom.xml") && !file.endsWith("fixtures/pom.xml")))
          .isNotEmpty()
          .allSatisfy(
              pom -> {
                String id =
                    Files.readString(pom)
                        .replaceFirst("(?s).*?</parent>.*?(<artifactId>.*?<).*", "$1");
                assertThat(shipped.contains(id))
                    .as("add a line for %s to plugins/bundle/pom.xml", pom)
                    .isTrue();
              });
    }
  }

  @Test
  void everyPackageIsCheckedForNulls() {
    assertThat(CLASSES)
        .allSatisfy(
            type ->
                assertThat(type.getPackage().isAnnotatedWith(NullMarked.class))
                    .as(type.getName())
                    .isTrue());
  }
}
