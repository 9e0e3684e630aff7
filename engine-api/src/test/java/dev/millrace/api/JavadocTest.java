package dev.millrace.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.util.Elements;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;

/** The compiler's own check for this also demands a tag for every parameter and result. */
class JavadocTest {
  @Test
  void everythingThatAPluginCanSeeHasAComment() throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8);
        Stream<Path> all = Files.walk(Path.of("src/main/java"))) {
      List<Path> sources = all.filter(Files::isRegularFile).toList();
      JavacTask task =
          (JavacTask)
              compiler.getTask(
                  null,
                  files,
                  null,
                  List.of("-proc:none"),
                  null,
                  files.getJavaFileObjectsFromPaths(sources));
      List<String> bare = new ArrayList<>();

      task.analyze().forEach(element -> collectBare(element, task, bare));

      assertThat(bare).isEmpty();
    }
  }

  private static void collectBare(Element element, JavacTask task, List<String> bare) {
    // A record's own comment describes its components.
    if (!element.getModifiers().contains(Modifier.PUBLIC)
        || element.getKind() == ElementKind.RECORD_COMPONENT) {
      return;
    }
    Elements elements = task.getElements();
    boolean written =
        Trees.instance(task).getTree(element) != null
            && elements.getOrigin(element) == Elements.Origin.EXPLICIT;
    boolean canonical =
        element.getKind() == ElementKind.CONSTRUCTOR
            && element.getEnclosingElement().getKind() == ElementKind.RECORD;
    if (written
        && !canonical
        && element.getAnnotation(Override.class) == null
        && elements.getDocComment(element) == null) {
      bare.add(element.getEnclosingElement() + "." + element);
    }
    element.getEnclosedElements().forEach(member -> collectBare(member, task, bare));
  }
}
