package dev.millrace.hop.inject;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.Refusal;
import dev.millrace.api.foreign.Untranslatable;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.inject.Injection.KeyValues;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.transform.HopPipeline;
import dev.millrace.hop.transform.PipelineFile;
import dev.millrace.hop.transform.Traits;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds before the run what is wrong with a template, whatever rows may come. */
final class TemplateCheck {
  private static final Pattern OPTION =
      Pattern.compile("the option (\\S+)( = \".+\"| and \\S+)* is not supported");

  /** The templates that are being checked, since one may have a MetaInject that names it. */
  private static final ThreadLocal<Set<Path>> OPEN = ThreadLocal.withInitial(HashSet::new);

  private final Injection injection;
  private final PipelineFile template;
  private final List<Options> transforms;

  /**
   * Starts on a template.
   *
   * @param injection with no texts for the keys whose values only the run can tell
   */
  TemplateCheck(Injection injection, PipelineFile template) {
    this.injection = injection;
    this.template = template;
    transforms = template.elements().all("transform");
  }

  /** Refuses a key that the table lacks, and a constant that its option cannot have. */
  void checkKeys() {
    InjectedOptions.apply(injection.values(), transforms);
  }

  /** Refuses what could not be translated, and tells the traits what the template runs and sets. */
  void checkTranslation(Site site, Traits traits) {
    Path file = template.path().toAbsolutePath().normalize();
    if (!OPEN.get().add(file)) {
      return;
    }
    List<HopPipeline> edited = new ArrayList<>();
    try {
      template
          .edited(
              (pipeline, own) -> {
                injection.applyTo(pipeline);
                edited.add(pipeline);
              })
          .precheck(site.terms())
          .calls()
          .forEach(callee -> traits.calls(callee.toString()));
    } catch (Untranslatable e) {
      String flaws =
          e.flaws().stream()
              .filter(flaw -> isCertain(flaw.message()))
              .map(flaw -> "line " + flaw.line() + ": " + flaw.message())
              .collect(joining("; "));
      if (!flaws.isEmpty()) {
        throw new Refusal(flaws);
      }
    } finally {
      OPEN.get().remove(file);
    }
    edited.forEach(pipeline -> pipeline.variablesSet().forEach(traits::sets));
  }

  /** A transform that still waits for values is at fault only for its type, or another option. */
  private boolean isCertain(String flaw) {
    for (Options transform : transforms) {
      String name = transform.text("name");
      List<KeyValues> awaited =
          injection.values().stream()
              .filter(each -> each.texts().isEmpty() && each.transform().equalsIgnoreCase(name))
              .toList();
      if (!awaited.isEmpty() && flaw.startsWith(name + ": ")) {
        String cause = flaw.substring(name.length() + 2);
        InjectionKeys keys = InjectionKeys.of(transform);
        Matcher option = OPTION.matcher(cause);
        String blamed =
            option.matches()
                ? lastStep(option.group(1))
                : cause.contains("the connection \"") ? "connection" : "";
        return cause.equals("the type " + keys.type() + " is not supported")
            || cause.startsWith("running after ")
            || (!blamed.isEmpty()
                && awaited.stream()
                    .flatMap(each -> Stream.of(keys.named(each.key()).path().split("\\|", -1)))
                    .noneMatch(path -> lastStep(path).equalsIgnoreCase(blamed)));
      }
    }
    return true;
  }

  private static String lastStep(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
