package dev.tarn.streams.connect;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.FullDisk;
import dev.tarn.lake.document.ContainerName;
import dev.tarn.lake.document.Containers;
import dev.tarn.lake.document.PartitionKey;
import dev.tarn.streams.codec.JsonValues;
import dev.tarn.streams.port.Batch;
import dev.tarn.streams.port.Sink;
import dev.tarn.streams.project.Endpoint;
import java.util.Optional;

/** Upserts each batch into a local container, in a transaction that records the batch's number. */
record ContainerSink(Containers containers, ContainerName name, Endpoint.Cosmos cosmos)
    implements Sink {
  @Override
  public void commit(Batch batch) {
    containers.write(
        name,
        Optional.of(cosmos.partitionKey()).filter(key -> !key.isEmpty()).map(PartitionKey::parse),
        writer -> {
          boolean isNew = writer.advance("stream " + batch.writer(), batch.number());
          if (isNew) {
            batch.forEach(
                (row, time) -> {
                  try {
                    ObjectNode document = (ObjectNode) Json.parse(JsonValues.text(row));
                    if (!cosmos.documentId().isEmpty()) {
                      Object id = row.get(cosmos.documentId());
                      if (id == null) {
                        throw TarnException.failed(
                            "The key '" + cosmos.documentId() + "' is null.");
                      }
                      document.put("id", Json.parse(JsonValues.text(id)).asText());
                    }
                    writer.upsert(document);
                  } catch (TarnException e) {
                    if (FullDisk.caused(e)) {
                      throw e;
                    }
                    batch.refuse(row, e.problem());
                  }
                });
          }
          return isNew;
        });
  }

  @Override
  public void close() {
    containers.close();
  }
}
