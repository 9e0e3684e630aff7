package dev.millrace.transforms.xmlinput;

import dev.millrace.api.run.Failure;
import dev.millrace.libraries.xml.XmlFile;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Watches a file until its first row. If none comes, it tells a day with no rows, on which their
 * parent is there and is empty, from a path that is wrong or a document that reports an error.
 */
final class MissingRows {
  private static final Pattern ERROR =
      Pattern.compile("(?i).*(errors?|exception)|error.*|fault|fail(ed|ure)?");
  private static final Pattern NOTHING =
      Pattern.compile("(?i)0*|200|false|none|null|ok|success|no([ _-]?errors?)?");
  private static final Pattern ERROR_ATTRIBUTE =
      Pattern.compile(
          "(?i)(has|is)?[_-]?(err(or)?|exception|fault|fail(ed|ure))s?[_-]?(code|count|message|msg|text|description)?");
  private static final Pattern DATE_OR_ZERO = Pattern.compile("0|\\d{4}-\\d\\d-\\d\\d.*");

  private final XmlPath rows;
  private final XmlFile xml;
  private final Outline outline = new Outline();

  /** The names of the open elements, by their depth. */
  private final String[] names = new String[XmlFile.MOST_DEPTH + 2];

  private boolean hasParent;
  private boolean isInParent;
  private boolean isEmptyList;
  private boolean reportsError;

  MissingRows(XmlPath rows, XmlFile xml) {
    this.rows = rows;
    this.xml = xml;
    names[0] = "";
  }

  /** Takes an element, and what {@link RowMatcher#matched} says of it. */
  void start(int matched) {
    List<Step> steps = rows.steps();
    names[xml.depth()] = xml.local();
    boolean isParent =
        steps.size() > 1
            ? matched == steps.size() - 1
            : xml.depth() == 1 && steps.get(0).atAnyDepth();
    if (isInParent || isParent) {
      isEmptyList = hasParent ? isEmptyList && !isInParent && isNamedAsList() : isList();
      hasParent = true;
    }
    if (isParent || xml.depth() == 1) {
      reportsError |= hasErrorAttribute();
    }
    isInParent = isParent;
    outline.start(xml);
  }

  void text() {
    isEmptyList &= !isInParent || xml.isBlank();
  }

  void end() {
    isInParent = false;
    outline.end();
  }

  /** Returns whether the element that has started, where the rows' parent would be, is a list. */
  private boolean isList() {
    List<Step> steps = rows.steps();
    if (RowSurvey.isPluralOf(names[xml.depth() - 1], xml.local())) {
      // It is itself a row, and the path goes a step too deep.
      return false;
    } else if (steps.size() > 1 && !nameIn(steps.get(steps.size() - 2)).isEmpty()) {
      return true;
    }
    // The path would fit any document, so the element has to speak for itself.
    return !ERROR.matcher(xml.local()).matches() && (isNamedAsList() || hasOnlyPlainAttributes());
  }

  private boolean isNamedAsList() {
    return RowSurvey.isPluralOf(xml.local(), nameIn(rows.steps().get(rows.steps().size() - 1)));
  }

  private static String nameIn(Step step) {
    return step.name().local().replace(NameTest.ANY, "");
  }

  private boolean hasOnlyPlainAttributes() {
    for (int index = 0; index < xml.attributes(); index++) {
      if (!XmlName.ofAttribute(xml, index).local().matches("version|.*[sS]chemaLocation")
          && !DATE_OR_ZERO.matcher(xml.attributeValue(index)).matches()) {
        return false;
      }
    }
    return true;
  }

  private boolean hasErrorAttribute() {
    for (int index = 0; index < xml.attributes(); index++) {
      String name = XmlName.ofAttribute(xml, index).local();
      String value = xml.attributeValue(index);
      boolean isStatus = name.matches("(?i)stat(us|e)?|result");
      if ((isStatus ? ERROR.matcher(value) : ERROR_ATTRIBUTE.matcher(name)).matches()
          && !NOTHING.matcher(value).matches()) {
        return true;
      }
    }
    return false;
  }

  /** Fails unless the file is plainly one with no rows. */
  void finish() {
    if (!isEmptyList || reportsError) {
      throw new Failure(
          "%s: no element is at `rows`, %s; the file has %s%s. Mend `rows` or its `namespaces`, or if this means no rows, set `rows-optional: true`"
              .formatted(
                  xml.name(),
                  rows.text(),
                  Outline.list(outline.nodes()),
                  reportsError ? ", and an attribute that reports an error" : ""));
    }
  }
}
