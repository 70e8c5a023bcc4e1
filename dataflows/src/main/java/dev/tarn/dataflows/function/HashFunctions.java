package dev.tarn.dataflows.function;

import static dev.tarn.dataflows.function.Definition.MANY;
import static dev.tarn.dataflows.function.Definition.function;
import static dev.tarn.dataflows.type.FlowType.Simple.BINARY;
import static dev.tarn.dataflows.type.FlowType.Simple.LONG;
import static dev.tarn.dataflows.type.FlowType.Simple.STRING;

import dev.tarn.core.text.Hashes;
import dev.tarn.dataflows.type.Binaries;
import dev.tarn.dataflows.type.Conversions;
import dev.tarn.dataflows.type.FlowType;
import dev.tarn.dataflows.type.FlowValue;
import dev.tarn.dataflows.type.Operation;
import dev.tarn.plan.Builtin;
import dev.tarn.plan.Expr;
import dev.tarn.plan.Portable;
import dev.tarn.plan.Type;
import java.io.ByteArrayOutputStream;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.bouncycastle.crypto.digests.Blake2bDigest;
import org.jspecify.annotations.Nullable;

/**
 * Fingerprints of rows. Azure hashes the values' bytes end to end, numbers with the low byte first;
 * the reference's examples come out no other way.
 */
final class HashFunctions {
  private static final ThreadLocal<Map<String, MessageDigest>> DIGESTS =
      ThreadLocal.withInitial(HashMap::new);
  private static final HexFormat HEX = HexFormat.of();
  private static final Map<String, Builtin> BUILT_IN =
      Map.of("MD5", Builtin.MD5, "SHA-1", Builtin.SHA1, "SHA-256", Builtin.SHA256);

  private HashFunctions() {}

  static List<Definition> all() {
    return List.of(
        function("md5", 1, MANY, call -> digest("MD5", inputs(call, 0))),
        function("sha1", 1, MANY, call -> digest("SHA-1", inputs(call, 0))),
        function("sha2", 2, MANY, HashFunctions::sha2),
        function("crc32", 1, MANY, HashFunctions::crc32),
        function("blake2b", 2, MANY, call -> blake2b(call, STRING)),
        function("blake2bBinary", 2, MANY, call -> blake2b(call, BINARY)));
  }

  private static List<FlowValue> inputs(Arguments call, int from) {
    return call.values().subList(from, call.count()).stream()
        .map(
            value ->
                value.type().isNested() || value.type().isOpen()
                    ? Conversions.cast(value, STRING)
                    : value)
        .toList();
  }

  private static FlowValue sha2(Arguments call) {
    int bits = call.fixedInteger(0, 0);
    if (!List.of(0, 224, 256, 384, 512).contains(bits)) {
      throw call.wrong(0, "0, 224, 256, 384 or 512");
    }
    return digest("SHA-" + (bits == 0 ? 256 : bits), inputs(call, 1));
  }

  private static FlowValue digest(String algorithm, List<FlowValue> inputs) {
    Operation hash =
        hashing(
            algorithm,
            STRING,
            inputs,
            bytes ->
                HEX.formatHex(
                    DIGESTS.get().computeIfAbsent(algorithm, Hashes::named).digest(bytes)));
    Builtin builtin = BUILT_IN.get(algorithm);
    if (builtin == null || inputs.stream().anyMatch(input -> input.type() != STRING)) {
      return hash.on(inputs);
    }
    return hash.natively((values, body) -> builtin.of(body.type(), endToEnd(values))).on(inputs);
  }

  private static Expr endToEnd(List<Expr> texts) {
    List<Expr> operands = new ArrayList<>(texts);
    operands.add(0, Expr.text(""));
    return new Expr.Native(Builtin.CONCAT_PRESENT, operands, Type.Scalar.TEXT);
  }

  private static FlowValue crc32(Arguments call) {
    List<FlowValue> inputs = inputs(call, 0);
    Portable.Mapping<byte[], Object> checksum =
        bytes -> {
          CRC32 sum = new CRC32();
          sum.update(bytes);
          return sum.getValue();
        };
    return hashing("crc32", LONG, inputs, checksum).on(inputs);
  }

  private static FlowValue blake2b(Arguments call, FlowType result) {
    int bits = call.fixedInteger(0, 256);
    if (bits < 8 || bits > 512 || bits % 8 != 0) {
      throw call.wrong(0, "a multiple of 8 from 8 to 512");
    }
    List<FlowValue> inputs = inputs(call, 1);
    Portable.Mapping<byte[], Object> hash =
        bytes -> {
          Blake2bDigest digest = new Blake2bDigest(bits);
          byte[] sum = new byte[digest.getDigestSize()];
          digest.update(bytes, 0, bytes.length);
          digest.doFinal(sum, 0);
          return result == BINARY ? sum : HEX.formatHex(sum);
        };
    return hashing("blake2b-" + bits, result, inputs, hash).on(inputs);
  }

  private static Operation hashing(
      String name, FlowType result, List<FlowValue> inputs, Portable.Mapping<byte[], Object> hash) {
    List<Portable.Mapping<Object, byte[]>> encoders =
        inputs.stream()
            .map(input -> Binaries.encoder(input.type(), ByteOrder.LITTLE_ENDIAN))
            .toList();
    return Operation.nullAware(name, result, values -> hash.apply(bytes(values, encoders)));
  }

  private static byte[] bytes(
      @Nullable Object[] values, List<Portable.Mapping<Object, byte[]>> encoders) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(256);
    for (int i = 0; i < values.length; i++) {
      Object value = values[i];
      if (value != null) {
        bytes.writeBytes(encoders.get(i).apply(value));
      }
    }
    return bytes.toByteArray();
  }
}
