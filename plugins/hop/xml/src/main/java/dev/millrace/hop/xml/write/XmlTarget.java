package dev.millrace.hop.xml.write;

import static dev.millrace.hop.value.Sql.call;

import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.output.DocumentFiles;
import dev.millrace.hop.transform.Store;
import dev.millrace.hop.transform.Traits;

/**
 * Where Hop's XML outputs write.
 *
 * @param rows how many each document has, or 0 for all
 * @param waitsForRows whether no rows give no file
 */
record XmlTarget(DocumentFiles files, int rows, boolean waitsForRows) {
  static XmlTarget read(Options options, Traits traits, boolean writes) {
    Options file = options.child("file");
    file.off("servlet_output");
    file.ignore("add_to_result_filenames");
    String own = file.text("date_time_format");
    String usual =
        (file.flag("add_date") ? "_yyyyMMdd" : "") + (file.flag("add_time") ? "_HHmmss" : "");
    int rows = Math.max(0, file.integer("splitevery", 0));
    DocumentFiles files =
        new DocumentFiles(
            writes ? options.required("file/name") : file.text("name"),
            file.flag("SpecifyFormat") && !own.isEmpty() ? own : usual,
            file.flag("split"),
            number -> call("hop_text", number + " + 1", "'00000'"),
            file.text("extension|extention"),
            options.text("encoding"),
            file.flag("zipped") ? DocumentFiles.Mode.ZIP : DocumentFiles.Mode.REPLACE);
    if (files.mode() == DocumentFiles.Mode.ZIP && rows > 0) {
      throw new Unsupported("zipping XML that is split", "zip the files in an action");
    }
    if (writes) {
      traits.writes(Store.FILES);
      if (!files.numbersCopies()) {
        traits.copiesAreOne();
      }
    }
    return new XmlTarget(files, rows, file.flag("do_not_open_newfile_init"));
  }
}
