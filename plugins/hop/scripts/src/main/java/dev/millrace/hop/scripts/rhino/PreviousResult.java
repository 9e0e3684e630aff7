package dev.millrace.hop.scripts.rhino;

import dev.millrace.hop.action.ResultFiles;
import dev.millrace.hop.project.FileScheme;
import java.util.List;

/** What stands for {@code previous_result} in an action's script: only its file names. */
public final class PreviousResult implements Hosts.Host {
  static final String NAME = "previous_result";

  private final List<String> addresses;

  PreviousResult(String list) {
    addresses = List.copyOf(ResultFiles.parse(list));
  }

  public ResultList getResultFilesList() {
    return new ResultList();
  }

  /** The list of them. */
  public final class ResultList implements Hosts.Host {
    public int size() {
      return addresses.size();
    }

    public boolean isEmpty() {
      return addresses.isEmpty();
    }

    public ResultItem get(int index) {
      return new ResultItem(new VfsName(addresses.get(index)));
    }
  }

  /** One of them. */
  public record ResultItem(VfsName getFile) implements Hosts.Host {}

  /** A file, and also its name. It is no host, since scripts compare it and join it to text. */
  public static final class VfsName {
    private final String address;

    VfsName(String address) {
      this.address = address;
    }

    public VfsName getName() {
      return this;
    }

    public String getBaseName() {
      return address.substring(address.lastIndexOf('/') + 1);
    }

    public String getPath() {
      return address.replaceFirst("^\\w+://[^/]*(/~)?", "");
    }

    public String getURI() {
      return FileScheme.toUri(address);
    }

    @Override
    public String toString() {
      return getURI();
    }
  }
}
