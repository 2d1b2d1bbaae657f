import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigValue;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** Answers each line of JSON, { text, values: [format] }, with what that format's reader makes of the text. */
public class ConfigBridge {
  /** Each scalar as getString gives it. */
  static Object plain(ConfigValue value) {
    if (value instanceof ConfigList list) return list.stream().map(ConfigBridge::plain).toList();
    if (!(value instanceof ConfigObject object)) return value.atKey("k").getString("k");
    Map<String, Object> members = new TreeMap<>();
    object.forEach((key, member) -> members.put(key, plain(member)));
    return members;
  }

  static Object read(String format, String text) throws Exception {
    if (format.equals("hocon")) return plain(ConfigFactory.parseString(text).resolve().root());
    Properties properties = new Properties();
    properties.load(new StringReader(text));
    return new TreeMap<>(properties);
  }

  public static void main(String[] arguments) throws Exception {
    Gson gson = new Gson();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    for (String line; (line = in.readLine()) != null; ) {
      JsonObject request = gson.fromJson(line, JsonObject.class);
      Object result;
      try {
        result = read(request.getAsJsonArray("values").get(0).getAsString(), request.get("text").getAsString());
      } catch (Exception error) {
        result = error.toString();
      }
      out.println(gson.toJson(Map.of("rows", List.of(List.of(result)))));
    }
  }
}
