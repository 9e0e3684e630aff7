package dev.millrace.engine.file;

import dev.millrace.api.Absence;
import dev.millrace.api.Refusal;
import dev.millrace.api.Surroundings;
import dev.millrace.api.file.ArchiveFormat;
import dev.millrace.api.file.Codec;
import dev.millrace.api.file.Compression;
import dev.millrace.api.file.FileProblem;
import dev.millrace.api.file.ForwardingFile;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.OutputFile;
import dev.millrace.api.file.OutputFolder;
import dev.millrace.api.file.SpillFile;
import dev.millrace.api.run.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Puts archives and compression between one transform and the files that it has declared. */
public final class Packing {
  private final DataFiles files;
  private final Surroundings plugins;

  /** Every member that has been read out of order, so that thousands need only one handle. */
  private @Nullable SpillFile unpacked;

  public Packing(DataFiles files, Surroundings plugins) {
    this.files = files;
    this.plugins = plugins;
  }

  /** Returns what a location names, given the files that its {@link Location#archive} names. */
  public List<InputFile> contents(Location location, List<InputFile> stored) {
    List<InputFile> contents = new ArrayList<>();
    for (InputFile file : stored) {
      try {
        for (InputFile each : inArchive(file, location)) {
          contents.add(decompressed(each));
        }
      } catch (IOException e) {
        throw new Refusal(
            location.text(), "cannot read " + file.name() + ": " + FileProblem.reason(e));
      }
    }
    if (contents.isEmpty()) {
      throw new Absence(location.text(), "no file matches " + location.name());
    }
    return contents;
  }

  /** Returns what one file holds, without looking into an archive. */
  InputFile whole(InputFile file) {
    return decompressed(new Whole(file, plugins));
  }

  InputFile decompressed(InputFile file) {
    return Compression.named(file.name()).isPresent() ? files.decompressed(file) : file;
  }

  List<InputFile> inArchive(InputFile file, Location location) throws IOException {
    if (!location.member().isEmpty()) {
      return matches(file, location).stream().map(member -> input(file, member)).toList();
    }
    Optional<ArchiveFormat.Member> only =
        ArchiveFormat.isArchiveName(file.name()) ? zip().onlyMember(file) : Optional.empty();
    return List.of(only.isPresent() ? input(file, only.get()) : new Whole(file, plugins));
  }

  /** An archive that was passed over would count as read, and might be deleted with its rows. */
  private List<ArchiveFormat.Member> matches(InputFile archive, Location location)
      throws IOException {
    List<ArchiveFormat.Member> matches = zip().matches(archive, location);
    List<ArchiveFormat.Member> others = matches.isEmpty() ? zip().members(archive) : List.of();
    if (!others.isEmpty()) {
      throw new Absence(
          location.text(),
          "no file matches %s!/%s, though it holds others, such as %s; match those too, as !/**/*.csv does, or leave that archive out"
              .formatted(archive.name(), location.member(), Failure.quote(others.get(0).name())));
    }
    return matches;
  }

  InputFile input(InputFile archive, ArchiveFormat.Member member) {
    return new Whole(new InArchive(archive.name(), member), plugins);
  }

  /** Returns a file that has been claimed, or one of some name in it if it is an archive. */
  public PackedOutput output(Destination file, String member) {
    return new PackedOutput(this, file, member, "", false);
  }

  /** A folder that has been claimed, as its transform sees it. */
  public record PackedFolder(Packing packing, Folder folder) implements OutputFolder {
    @Override
    public OutputFile file(String name) {
      return packing.output(folder.file(name, packing.plugins), "");
    }
  }

  ArchiveFormat zip() {
    return ArchiveFormat.zip(plugins);
  }

  Codec codec(Compression compression) throws FileProblem {
    return compression.codec(plugins);
  }

  /** A file that is at hand, with the plugins' codecs. */
  private static final class Whole extends ForwardingFile {
    private final Surroundings plugins;

    Whole(InputFile file, Surroundings plugins) {
      super(file);
      this.plugins = plugins;
    }

    @Override
    public Codec codec(Compression compression) throws FileProblem {
      return compression.codec(plugins);
    }
  }

  private final class InArchive implements InputFile {
    private final String archive;
    private final ArchiveFormat.Member member;

    /** Where it is among those that are unpacked, once it is. */
    private long start = -1;

    InArchive(String archive, ArchiveFormat.Member member) {
      this.archive = archive;
      this.member = member;
    }

    @Override
    public String name() {
      return archive + "!/" + member.name();
    }

    @Override
    public OptionalLong size() {
      return OptionalLong.of(member.size());
    }

    @Override
    public InputStream open() throws IOException {
      return member.open();
    }

    @Override
    public boolean isInArchive() {
      return true;
    }

    @Override
    public SeekableByteChannel channel() throws IOException {
      SpillFile all = unpack();
      return new ReadOnlyChannel() {
        @Override
        protected int read(long from, byte[] bytes, int offset, int length) throws IOException {
          all.read(start + from, bytes, offset, length);
          return length;
        }

        @Override
        public long size() {
          return member.size();
        }
      };
    }

    private SpillFile unpack() throws IOException {
      synchronized (Packing.this) {
        SpillFile all = unpacked == null ? files.spillFile() : unpacked;
        unpacked = all;
        if (start < 0) {
          try (InputStream in = member.open()) {
            byte[] piece = new byte[1 << 16];
            for (int count; (count = in.readNBytes(piece, 0, piece.length)) > 0; ) {
              all.append(piece, 0, count);
            }
          }
          start = all.size() - member.size();
        }
        return all;
      }
    }
  }
}
