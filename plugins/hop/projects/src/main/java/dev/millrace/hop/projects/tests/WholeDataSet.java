package dev.millrace.hop.projects.tests;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;

/** Gives the rows of one of the project's data sets. */
@ExtensionOf(point = TransformTranslator.class, name = "datasetinput")
public final class WholeDataSet implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    String name = options.required("dataSetName");
    return flow ->
        flow.give(DataSet.whole(flow.variables().fixed(name), flow.variables()).rows(flow));
  }
}
