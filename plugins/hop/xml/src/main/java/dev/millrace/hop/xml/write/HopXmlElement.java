package dev.millrace.hop.xml.write;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.row.FieldReader;
import dev.millrace.api.row.FieldWriter;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Inline;
import java.util.ArrayList;
import java.util.List;
import org.dom4j.DocumentHelper;
import org.dom4j.Element;
import org.dom4j.QName;
import org.jspecify.annotations.Nullable;

/** Makes an element of each row, as Hop does. */
@TransformType("hop-xml-element")
@Doc("For files from Apache Hop: adds a field with some of the row's values as an XML element.")
public final class HopXmlElement implements Transform<HopXmlElement.Settings> {
  /** One value in the element. */
  public record Member(
      @Doc("The text field. Null is left out.") String field,
      @Doc("Its name in XML. That of the root stands for the root's own text.") String name,
      @Doc("For an attribute, the earlier element that has it. Failing that, the root has.")
          @Nullable String attributeOf) {}

  public record Settings(
      @Doc("The element's name.") String root,
      @Doc("What it holds.") List<Member> members,
      @Inline TreeText text) {}

  @Override
  public Plan plan(Settings settings, Planning planning) {
    XmlSpelling.checkName(settings.root(), settings.text().encoding());
    List<FieldReader<String>> readers = new ArrayList<>();
    for (Member member : settings.members()) {
      XmlSpelling.checkName(member.name(), settings.text().encoding());
      readers.add(planning.input().reader(member.field(), String.class));
    }
    FieldWriter<String> xml = planning.output().add(settings.text().into(), String.class);
    return Plan.eachRow(
        row -> {
          Element root = DocumentHelper.createElement(QName.get(settings.root()));
          for (int i = 0; i < readers.size(); i++) {
            String value = readers.get(i).get(row);
            if (value != null) {
              Member member = settings.members().get(i);
              add(member, XmlSpelling.checked(value, member.name()), root);
            }
          }
          xml.set(row, settings.text().of(root));
        });
  }

  private static void add(Member member, String value, Element root) {
    QName name = QName.get(member.name());
    if (member.attributeOf() != null) {
      root.elements().stream()
          .filter(each -> each.getName().equals(member.attributeOf()))
          .findFirst()
          .orElse(root)
          .addAttribute(name, value);
    } else {
      (name.equals(root.getQName()) ? root : root.addElement(name)).addText(value);
    }
  }
}
