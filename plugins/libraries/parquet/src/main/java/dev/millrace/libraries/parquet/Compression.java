package dev.millrace.libraries.parquet;

import io.airlift.compress.Compressor;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.CompressionCodec;

/** A way to compress pages. None needs a native library beyond the JDK's. */
public enum Compression {
  SNAPPY(CompressionCodec.SNAPPY),
  GZIP(CompressionCodec.GZIP),
  ZSTD(CompressionCodec.ZSTD),
  LZ4_RAW(CompressionCodec.LZ4_RAW),
  NONE(CompressionCodec.UNCOMPRESSED);

  private final CompressionCodec codec;

  Compression(CompressionCodec codec) {
    this.codec = codec;
  }

  /** Returns the compression that a footer names, if it is one of these. */
  public static Optional<Compression> of(CompressionCodec codec) {
    return Arrays.stream(values()).filter(each -> each.codec == codec).findFirst();
  }

  /** Returns its name in a footer. */
  public CompressionCodec codec() {
    return codec;
  }

  /** Returns a page compressed. */
  public byte[] compress(byte[] page) throws IOException {
    return switch (this) {
      case SNAPPY -> compress(new SnappyCompressor(), page);
      case GZIP -> gzip(page);
      case ZSTD -> compress(new ZstdCompressor(), page);
      case LZ4_RAW -> compress(new Lz4Compressor(), page);
      case NONE -> page;
    };
  }

  private static byte[] compress(Compressor compressor, byte[] page) {
    byte[] packed = new byte[compressor.maxCompressedLength(page.length)];
    return Arrays.copyOf(
        packed, compressor.compress(page, 0, page.length, packed, 0, packed.length));
  }

  private static byte[] gzip(byte[] page) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream stream = new GZIPOutputStream(packed)) {
      stream.write(page);
    }
    return packed.toByteArray();
  }

  /**
   * Returns what the end of an array holds, decompressed.
   *
   * @throws IOException if that is not of the given size
   */
  public ByteBuffer decompress(byte[] packed, int from, int size) throws IOException {
    // Some writers give an empty page no bytes at all.
    ByteBuffer page =
        switch (from == packed.length ? NONE : this) {
          case SNAPPY -> decompress(new SnappyDecompressor(), packed, from, size);
          case GZIP -> gunzip(packed, from, size);
          case ZSTD -> decompress(new ZstdDecompressor(), packed, from, size);
          case LZ4_RAW -> decompress(new Lz4Decompressor(), packed, from, size);
          case NONE -> ByteBuffer.wrap(packed, from, packed.length - from).slice();
        };
    if (page.remaining() != size) {
      throw new IOException("a page is not of the size that its header gives");
    }
    return page;
  }

  private static ByteBuffer decompress(
      Decompressor decompressor, byte[] packed, int from, int size) {
    byte[] page = new byte[size];
    return ByteBuffer.wrap(
        page, 0, decompressor.decompress(packed, from, packed.length - from, page, 0, size));
  }

  private static ByteBuffer gunzip(byte[] packed, int from, int size) throws IOException {
    try (InputStream stream =
        new GZIPInputStream(
            new ByteArrayInputStream(packed, from, packed.length - from), 1 << 16)) {
      return ByteBuffer.wrap(stream.readNBytes(size + 1));
    }
  }
}
