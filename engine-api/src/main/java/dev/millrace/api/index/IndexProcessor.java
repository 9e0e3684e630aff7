package dev.millrace.api.index;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;
import javax.tools.FileObject;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/** The annotation processor that writes the index, and checks each {@link TransformType}. */
@SupportedAnnotationTypes("dev.millrace.api.TransformType")
public final class IndexProcessor extends AbstractProcessor {
  private final Map<String, IndexEntry> entries = new TreeMap<>();

  /** Called by the compiler. */
  public IndexProcessor() {}

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    ElementFilter.typesIn(round.getElementsAnnotatedWith(TransformType.class)).forEach(this::add);
    if (round.processingOver() && !entries.isEmpty()) {
      write();
    }
    return false;
  }

  private void add(TypeElement element) {
    String type = requireNonNull(element.getAnnotation(TransformType.class)).value();
    String mistake = mistake(element, type);
    if (mistake != null) {
      processingEnv.getMessager().printMessage(Diagnostic.Kind.ERROR, mistake, element);
      return;
    }
    entries.put(
        type,
        new IndexEntry(
            IndexEntry.TRANSFORM,
            type,
            processingEnv.getElementUtils().getBinaryName(element).toString()));
  }

  private @Nullable String mistake(TypeElement element, String type) {
    if (!IndexEntry.isTypeName(type)) {
      return "a transform type is lower-case words with hyphens between, such as \"csv-input\"";
    }
    if (entries.containsKey(type)) {
      return entries.get(type).className() + " has the type \"" + type + "\" too";
    }
    var types = processingEnv.getTypeUtils();
    var transform = processingEnv.getElementUtils().getTypeElement(Transform.class.getName());
    if (!types.isAssignable(element.asType(), types.erasure(transform.asType()))) {
      return "a class with @TransformType must implement Transform";
    }
    boolean constructible =
        ElementFilter.constructorsIn(element.getEnclosedElements()).stream()
            .anyMatch(
                c -> c.getParameters().isEmpty() && c.getModifiers().contains(Modifier.PUBLIC));
    return constructible && element.getModifiers().contains(Modifier.PUBLIC)
        ? null
        : "a transform must be a public class with a public constructor that takes no arguments";
  }

  private void write() {
    try {
      FileObject index =
          processingEnv
              .getFiler()
              .createResource(StandardLocation.CLASS_OUTPUT, "", IndexEntry.RESOURCE);
      try (OutputStream out = index.openOutputStream()) {
        for (IndexEntry entry : entries.values()) {
          out.write((entry.toLine() + "\n").getBytes(UTF_8));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
