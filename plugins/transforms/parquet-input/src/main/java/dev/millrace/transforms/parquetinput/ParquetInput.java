package dev.millrace.transforms.parquetinput;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Ports;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.settings.Doc;
import dev.millrace.libraries.parquet.reading.ParquetSource;
import java.io.IOException;

/** A source of the rows in Parquet files. */
@TransformType("parquet-input")
@Doc(
    "Reads Parquet files. Members of a struct get dotted names, and lists and maps become JSON text.")
@Ports(source = true)
public final class ParquetInput implements Transform<ParquetSource> {
  @Override
  public Plan plan(ParquetSource settings, Planning planning) throws IOException {
    return settings.plan(planning);
  }
}
