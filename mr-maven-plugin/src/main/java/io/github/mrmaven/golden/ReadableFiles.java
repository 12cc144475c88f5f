package io.github.mrmaven.golden;

import io.github.mrmaven.files.FileNames;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.protocol.Request;
import io.github.mrmaven.text.UserError;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** Turns the SequenceFiles, MapFiles and compressed files of a folder into text files. */
public final class ReadableFiles {
    private ReadableFiles() {}

    /** A file that can't be decoded stays as it is. One that grows beyond {@code mostBytes} is cut. */
    public static void convert(Path folder, Decoder decoder, long mostBytes) throws IOException {
        DatasetFolder files = new DatasetFolder(folder);
        long budget = mostBytes;
        for (Path part : files.names().stream()
                .flatMap(name -> files.parts(name).stream())
                .toList()) {
            Path plain;
            try {
                plain = Dataset.plain(part, Rules.DEFAULT, decoder, false);
            } catch (UserError undecodable) {
                continue;
            }
            if (!plain.equals(part)) {
                boolean cut = Files.size(plain) > budget;
                try (FileChannel text = FileChannel.open(plain, StandardOpenOption.WRITE)) {
                    budget -= text.truncate(budget).size();
                }
                FileTree.delete(part);
                String name = FileTree.name(part) + ".txt" + (cut ? Request.Glimpse.CUT : "");
                Files.move(plain, part.resolveSibling(FileNames.path(name)), StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }
}
