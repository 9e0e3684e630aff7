package dev.millrace.hop.xml.write;

import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Ports;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.BatchBuilder;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** Makes documents of rows, as Hop does. */
@TransformType("hop-xml-documents")
@Doc(
    "For files from Apache Hop: fills a tree of elements from the rows, and gives the XML in pieces to `text`, for an output to write.")
@Ports(outputs = "text")
public final class HopXmlDocuments implements Transform<HopXmlDocuments.Settings> {
  /** What there is if no row comes. */
  public enum Empty {
    NOTHING,
    PROLOG,
    ROOT
  }

  public record Settings(
      @Doc("The tree.") List<TreeNode> nodes,
      @Default("UTF-8") @Doc("The one to declare. Characters that it lacks become references.")
          String encoding,
      @Default("") @Doc("Markup that follows the XML declaration.") String prolog,
      @Default("false") @Doc("Write no line ends between the elements.") boolean compact,
      @Default("0") @Doc("The most rows in a document; 0 for all.") long rows,
      @Default("nothing") @Doc("The document if no row comes.") Empty empty,
      @Doc("A field to add. The main output then has only each document's last row, with its XML.")
          @Nullable String into) {

    Charset charset() {
      try {
        return Charset.forName(encoding);
      } catch (IllegalArgumentException e) {
        throw new Refusal("encoding", "the encoding " + Failure.quote(encoding) + " is unknown");
      }
    }
  }

  private static final List<Field> PIECE =
      List.of(
          new Field("text", Type.TEXT),
          new Field("part", Type.TEXT),
          new Field("ends_rows", Type.BOOLEAN));

  @Override
  public Plan plan(Settings settings, Planning planning) {
    Input input = planning.input();
    TreeWriter.Branching root = TreeWriter.tree(settings.nodes(), input, settings.charset());
    Output main = planning.output();
    if (settings.into() != null) {
      main.add(new Field(settings.into(), Type.TEXT));
    }
    Output text = planning.output("text");
    text.clear();
    PIECE.forEach(text::add);
    return Plan.of(context -> new Parts(settings, root, context, main, text).fill(input));
  }

  /** One document after another. */
  private static final class Parts {
    private final Settings settings;
    private final TreeWriter.Branching root;
    private final Context context;
    private final Output main;
    private final Output text;
    private final StringBuilder whole = new StringBuilder();
    private TreeWriter writer;
    private int part = 1;
    private long rows;
    private List<@Nullable Object> last = List.of();

    Parts(Settings settings, TreeWriter.Branching root, Context context, Output main, Output text)
        throws XMLStreamException {
      this.settings = settings;
      this.root = root;
      this.context = context;
      this.main = main;
      this.text = text;
      writer = new TreeWriter(settings, root);
    }

    void fill(Input input) throws IOException, XMLStreamException {
      for (Batch batch; (batch = context.next(input)) != null; ) {
        for (int row = 0; row < batch.size(); row++) {
          if (rows > 0 && rows == settings.rows()) {
            finish();
            writer = new TreeWriter(settings, root);
          }
          last = batch.row(row);
          writer.write(last);
          rows++;
          if (writer.waiting() > context.batchBytes()) {
            giveText(false);
          }
        }
        if (settings.into() == null) {
          context.emit(batch);
        }
      }
      if (rows > 0) {
        finish();
      } else if (settings.empty() != Empty.NOTHING) {
        if (settings.empty() == Empty.ROOT) {
          writer.writeEmptyRoot();
        }
        giveText(false);
      }
    }

    private void finish() throws XMLStreamException {
      writer.closeTo(0);
      giveText(true);
      if (settings.into() != null) {
        List<@Nullable Object> row = new ArrayList<>(last);
        row.add(whole.toString());
        give(main, row);
        whole.setLength(0);
      }
      part++;
      rows = 0;
    }

    private void giveText(boolean endsRows) throws XMLStreamException {
      String piece = XmlSpelling.within(settings.charset(), writer.take());
      if (settings.into() != null
          && whole.append(piece).length()
              > Math.min(1 << 28, Runtime.getRuntime().maxMemory() / 20)) {
        throw new Failure(
            "the XML is too large for a field, since it passes a twentieth of the heap; split it, or allow a larger heap");
      }
      give(text, List.of(piece, String.format(Locale.ROOT, "%05d", part), endsRows));
    }

    private void give(Output output, List<? extends @Nullable Object> row) {
      BatchBuilder one = new BatchBuilder(output.fields());
      one.add(row);
      context.emit(output, one.build());
    }
  }
}
