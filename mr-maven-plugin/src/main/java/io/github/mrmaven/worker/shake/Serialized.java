package io.github.mrmaven.worker.shake;

import io.github.mrmaven.protocol.Thrown;
import io.github.mrmaven.text.Words;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.Serializer;
import org.jspecify.annotations.Nullable;

/** Turns a job's map output keys or values into bytes and back, with the serialization that the job configures. */
final class Serialized {
    private final Class<Object> type;
    private final SerializationFactory serializations;

    @SuppressWarnings("unchecked") // As in Hadoop's own tasks, the type is known only at run time.
    Serialized(Class<?> type, Configuration conf) {
        this.type = (Class<Object>) type;
        serializations = new SerializationFactory(conf);
    }

    String typeName() {
        return Words.simpleName(type.getName());
    }

    boolean isUsers() {
        return Thrown.isUserFrame(type.getName());
    }

    byte[] write(Object datum) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Serializer<Object> serializer = serializations.getSerializer(type);
        serializer.open(bytes);
        serializer.serialize(datum);
        serializer.close();
        return bytes.toByteArray();
    }

    /** Reads into {@code used}, or into a new instance. */
    Object read(byte[] bytes, @Nullable Object used) throws IOException {
        Deserializer<Object> deserializer = serializations.getDeserializer(type);
        deserializer.open(new ByteArrayInputStream(bytes));
        return deserializer.deserialize(used);
    }
}
