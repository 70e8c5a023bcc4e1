package dev.tarn.sql.catalog;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.tarn.core.error.TarnException;
import dev.tarn.sql.type.collation.Collation;
import java.io.IOException;

/** Catalog objects as they are stored, in the format {@code HomeFormat.DATABASE}. */
public final class CatalogFormat {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
          .addModule(
              new SimpleModule()
                  .addSerializer(Collation.class, new CollationWriter())
                  .addDeserializer(Collation.class, new CollationReader()))
          .build();

  private CatalogFormat() {}

  public static String write(CatalogObject object) {
    try {
      return JSON.writeValueAsString(object);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
  }

  public static CatalogObject read(String json) {
    try {
      return JSON.readValue(json, CatalogObject.class);
    } catch (JsonProcessingException e) {
      throw TarnException.failed("A database's catalog is damaged: " + e.getOriginalMessage())
          .withRemedy("Restore its folder from a copy.")
          .causedBy(e);
    }
  }

  private static final class CollationWriter extends JsonSerializer<Collation> {
    @Override
    public void serialize(Collation collation, JsonGenerator out, SerializerProvider unused)
        throws IOException {
      out.writeString(collation.name());
    }
  }

  private static final class CollationReader extends JsonDeserializer<Collation> {
    @Override
    public Collation deserialize(JsonParser in, DeserializationContext unused) throws IOException {
      return Collation.named(in.getText());
    }
  }
}
