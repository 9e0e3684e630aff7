package dev.millrace.actions.files;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Refusal;
import dev.millrace.api.action.ActionContext;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.Storage;
import dev.millrace.api.run.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes some text to a file. */
record TextWriting(FileJob job, Location to, Storage storage) implements FileOperation {
  TextWriting {
    if (RealPaths.endsInSlash(to)) {
      throw new Refusal("to", "with write, \"to\" is the file's name");
    }
  }

  @Override
  public List<Outcome> run(ActionContext context) throws InterruptedException {
    TargetNames names = new TargetNames(job, to, storage);
    Unread unread = new Unread(context, job.settings().includeUnread());
    try (StagedFiles staged = new StagedFiles(storage)) {
      String address = names.claim(names.itself()).orElse(null);
      if (address == null) {
        context.log(to.name() + " is there already");
        return List.of(new Outcome("", names.itself(), true));
      }
      boolean appends = job.placing().existing() == Placing.Existing.APPEND;
      Storage.Entry old = storage.stat(address).orElse(null);
      Charset encoding = appends && old != null ? continuing(old) : job.settings().encoding();
      ByteBuffer bytes =
          encoding.newEncoder().encode(CharBuffer.wrap(requireNonNull(job.settings().write())));
      byte[] all = new byte[bytes.remaining()];
      bytes.get(all);
      Content text = out -> out.write(all);
      if (old != null && old.isFolder()) {
        throw new IOException("that is a folder");
      } else if (old == null
          || appends
          || !new StorageFile(to, storage, old)
              .alreadyHolds(text, job.placing().overwrite(), unread)) {
        staged.write(address, text, appends);
        staged.publish();
        StorageFile.replaced(to, storage, address, unread);
      }
      FileRecords.written(context, Location.withoutSecrets(address), "written");
      context.log("wrote " + Location.withoutSecrets(address));
      return List.of(new Outcome("", address, false));
    } catch (CharacterCodingException e) {
      throw new Failure("the text has a character that " + job.settings().encoding() + " lacks", e);
    } catch (IOException e) {
      throw Wording.failure("write " + to.name(), e);
    }
  }

  /** Returns the encoding that goes on in a file's byte order, and writes no second mark. */
  private Charset continuing(Storage.Entry old) throws IOException {
    Matcher marked =
        Pattern.compile("(?i)(?:x-)?(UTF-16|UTF-32)(?:(LE|BE)-BOM)?")
            .matcher(job.settings().encoding().name());
    if (old.size() <= 0 || old.isFolder() || !marked.matches()) {
      return job.settings().encoding();
    }
    try (InputStream start = storage.read(old, 0, 1)) {
      String found = start.read() == 0xff ? "LE" : "BE";
      return Charset.forName(marked.group(1) + Objects.requireNonNullElse(marked.group(2), found));
    }
  }
}
