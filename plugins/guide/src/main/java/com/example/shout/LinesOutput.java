package com.example.shout;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Column;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.OutputFile;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Sink;
import dev.millrace.api.settings.Doc;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

@TransformType("lines-output")
@Doc("Writes one field to a file, a line for each row. Null is an empty line.")
public final class LinesOutput implements Transform<LinesOutput.Settings> {
  public record Settings(
      @Doc("The file to write.") Location file, @Doc("The field to write.") String field) {}

  @Override
  public Plan plan(Settings settings, Planning planning) {
    int field = planning.input().indexOf(settings.field());
    return Plan.sink(new Lines(field, planning.writes(settings.file())));
  }

  private record Lines(int field, OutputFile file) implements Sink<byte[]> {
    @Override
    public Encoder<byte[]> encoder(Context context) {
      return batch -> {
        Column column = batch.column(field);
        StringBuilder lines = new StringBuilder();
        for (int row = 0; row < batch.size(); row++) {
          Object value = column.get(row);
          lines.append(value == null ? "" : column.type().print(value)).append('\n');
        }
        return lines.toString().getBytes(StandardCharsets.UTF_8);
      };
    }

    @Override
    public Writer<byte[]> writer(Context context) throws IOException {
      OutputStream out = context.create(file, false);
      return out::write;
    }
  }
}
