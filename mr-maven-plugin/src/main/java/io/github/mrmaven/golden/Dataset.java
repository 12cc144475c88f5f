package io.github.mrmaven.golden;

import io.github.mrmaven.files.FileNames;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.files.Parallel;
import io.github.mrmaven.protocol.FileFormat;
import io.github.mrmaven.text.UserError;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.io.function.Uncheck;

/** The files of one dataset on one side of a comparison, ready to be read as plain bytes. */
record Dataset(List<Part> parts) {
    /**
     * One file of a dataset.
     *
     * @param name as the user knows it
     * @param plain its decoded content
     */
    record Part(String name, Path plain) {}

    static Dataset golden(DatasetFolder folder, String name, Rules rules, Decoder decoder) throws IOException {
        return open(folder, name, rules, decoder, true);
    }

    static Dataset output(DatasetFolder folder, String name, Rules rules, Decoder decoder) throws IOException {
        return open(folder, name, rules, decoder, false);
    }

    private static Dataset open(DatasetFolder folder, String name, Rules rules, Decoder decoder, boolean golden)
            throws IOException {
        List<Part> parts = new ArrayList<>();
        for (Path file : folder.parts(name)) {
            parts.add(new Part(FileNames.relative(folder.root(), file), plain(file, rules, decoder, golden)));
        }
        return new Dataset(parts);
    }

    static Path plain(Path file, Rules rules, Decoder decoder, boolean golden) throws IOException {
        String name = FileTree.name(file);
        // What accept writes is text, whatever its first row looks like.
        boolean goldenText = golden && DatasetNames.isNamedAsText(name);
        if (rules.inputFormat() != null && !goldenText) {
            return decoder.decode(file, FileFormat.INPUT_FORMAT, rules.inputFormat());
        }
        boolean detect = rules.format() == Rules.Format.AUTO && !goldenText;
        FileFormat stored =
                Files.isDirectory(file) ? FileFormat.SEQUENCE_FILE : detect ? FormatDetector.of(file) : null;
        if (stored != null && stored.readable) {
            return decoder.decode(file, stored, null);
        }
        Path plain = DatasetNames.isCompressed(name) ? decoder.decode(file, FileFormat.COMPRESSED, null) : file;
        FileFormat format = detect ? FormatDetector.of(plain) : null;
        if (format != null) {
            throw new UserError(file + " holds " + format.description + ", which can't be compared as lines of text. "
                    + "In its <output>, name an <inputFormat> that reads it, or set <format> to bytes (or to text, "
                    + "if it is text in an encoding such as UTF-16).");
        }
        return plain;
    }

    /** Works on the two sides of a comparison at once. */
    static <T> List<T> both(Dataset expected, Dataset actual, Parallel.Task<Dataset, T> task) throws IOException {
        try {
            return Parallel.map(List.of(expected, actual), 2, task);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    /** The parts joined in order. */
    @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing else.
    InputStream bytes() {
        Iterator<Part> remaining = parts.iterator();
        return new BufferedInputStream(new SequenceInputStream(new Enumeration<InputStream>() {
            @Override
            public boolean hasMoreElements() {
                return remaining.hasNext();
            }

            @Override
            public InputStream nextElement() {
                return Uncheck.get(() -> Files.newInputStream(remaining.next().plain()));
            }
        }));
    }
}
