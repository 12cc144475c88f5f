package io.github.mrmaven.worker.format;

import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Avro's reader takes a file that ends inside a block for a shorter one. A whole file ends with its sync marker. */
final class AvroContainer {
    private static final byte[] MAGIC = {'O', 'b', 'j', 1};
    private static final int MARKER_BYTES = 16;

    private AvroContainer() {}

    /** Lets every other kind of file pass. */
    static void requireWhole(Path source) throws IOException {
        if (Files.isDirectory(source) || Files.size(source) < MAGIC.length) {
            return;
        }
        try (RandomAccessFile file = new RandomAccessFile(source.toFile(), "r")) {
            if (!Arrays.equals(read(file, MAGIC.length), MAGIC)) {
                return;
            }
            skipMetadata(file);
            byte[] marker = read(file, MARKER_BYTES);
            file.seek(file.length() - MARKER_BYTES);
            if (!Arrays.equals(read(file, MARKER_BYTES), marker)) {
                throw new EOFException("it ends inside a block");
            }
        }
    }

    private static void skipMetadata(RandomAccessFile file) throws IOException {
        for (long entries = readLong(file); entries != 0; entries = readLong(file)) {
            // A negative count is followed by the size of its entries; otherwise each key and value has its own.
            long sizedFields = entries < 0 ? 1 : 2 * entries;
            for (long field = 0; field < sizedFields; field++) {
                long size = readLong(file);
                if (size < 0) {
                    throw new IOException("its header is malformed");
                }
                file.seek(file.getFilePointer() + size);
            }
        }
    }

    /** A zig-zag varint. */
    private static long readLong(RandomAccessFile file) throws IOException {
        long zigZag = 0;
        int next;
        int shift = 0;
        do {
            next = file.readUnsignedByte();
            zigZag |= (long) (next & 0x7F) << shift;
            shift += 7;
        } while (next >= 0x80);
        return (zigZag >>> 1) ^ -(zigZag & 1);
    }

    private static byte[] read(RandomAccessFile file, int count) throws IOException {
        byte[] bytes = new byte[count];
        file.readFully(bytes);
        return bytes;
    }
}
