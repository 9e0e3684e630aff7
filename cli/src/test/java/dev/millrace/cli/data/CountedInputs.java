package dev.millrace.cli.data;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Ports;
import dev.millrace.api.Transform;
import dev.millrace.api.file.ForwardingFile;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.file.InputFiles;
import dev.millrace.transforms.csvinput.CsvInput;
import dev.millrace.transforms.excelinput.ExcelInput;
import dev.millrace.transforms.jsoninput.JsonInput;
import dev.millrace.transforms.xmlinput.XmlInput;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Proxy;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;

/** The file inputs, with a count of how often they open a file. */
public final class CountedInputs {
  private CountedInputs() {}

  static Transform<?> of(String format, AtomicInteger opens) {
    return switch (format) {
      case "csv" -> new Csv(opens);
      case "jsonl" -> new Json(opens);
      case "xml" -> new Xml(opens);
      default -> new Excel(opens);
    };
  }

  @Ports(source = true)
  public record Csv(AtomicInteger opens) implements Transform<CsvInput.Settings> {
    @Override
    public Plan plan(CsvInput.Settings settings, Planning planning) throws IOException {
      return new CsvInput().plan(settings, counting(planning, opens));
    }
  }

  @Ports(source = true)
  public record Json(AtomicInteger opens) implements Transform<JsonInput.Settings> {
    @Override
    public Plan plan(JsonInput.Settings settings, Planning planning) throws IOException {
      return new JsonInput().plan(settings, counting(planning, opens));
    }
  }

  @Ports(source = true)
  public record Xml(AtomicInteger opens) implements Transform<XmlInput.Settings> {
    @Override
    public Plan plan(XmlInput.Settings settings, Planning planning) throws IOException {
      return new XmlInput().plan(settings, counting(planning, opens));
    }
  }

  @Ports(source = true)
  public record Excel(AtomicInteger opens) implements Transform<ExcelInput.Settings> {
    @Override
    public Plan plan(ExcelInput.Settings settings, Planning planning) throws IOException {
      return new ExcelInput().plan(settings, counting(planning, opens));
    }
  }

  /** Shows what it has noted for a later run. */
  @Ports(source = true)
  public record NotingXml(Map<String, String> notes) implements Transform<XmlInput.Settings> {
    private record Noting(List<InputFile> files, Map<String, String> notes) implements InputFiles {}

    @Override
    public Plan plan(XmlInput.Settings settings, Planning planning) throws IOException {
      return new XmlInput()
          .plan(settings, finding(planning, found -> new Noting(found.files(), notes)));
    }
  }

  private static Planning counting(Planning planning, AtomicInteger opens) {
    return finding(planning, found -> () -> counting(found, opens));
  }

  private static Planning finding(Planning planning, UnaryOperator<InputFiles> change) {
    return (Planning)
        Proxy.newProxyInstance(
            Planning.class.getClassLoader(),
            new Class<?>[] {Planning.class},
            (proxy, method, arguments) -> {
              Object result = method.invoke(planning, arguments);
              return result instanceof InputFiles found ? change.apply(found) : result;
            });
  }

  private static List<InputFile> counting(InputFiles found, AtomicInteger opens) {
    return found.files().stream()
        .<InputFile>map(
            each ->
                new ForwardingFile(each.stored()) {
                  @Override
                  public InputStream open() throws IOException {
                    opens.incrementAndGet();
                    return super.open();
                  }

                  @Override
                  public SeekableByteChannel channel() throws IOException {
                    opens.incrementAndGet();
                    return super.channel();
                  }
                })
        .toList();
  }
}
