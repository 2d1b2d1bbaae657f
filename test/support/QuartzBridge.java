import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import org.quartz.CronExpression;

/** Answers each line of JSON, { text, values: [zone, from, to] }, with the times at which Quartz fires that expression. */
public class QuartzBridge {
  public static void main(String[] arguments) throws Exception {
    Gson gson = new Gson();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = in.readLine()) != null; ) {
      JsonObject request = gson.fromJson(line, JsonObject.class);
      JsonArray values = request.getAsJsonArray("values");
      CronExpression cron = new CronExpression(request.get("text").getAsString());
      cron.setTimeZone(TimeZone.getTimeZone(values.get(0).getAsString()));
      List<Long> times = new ArrayList<>();
      // As a trigger does, it goes on from its last firing.
      Date time = cron.getTimeAfter(new Date(values.get(1).getAsLong() - 1));
      for (; time != null && time.getTime() <= values.get(2).getAsLong(); time = cron.getTimeAfter(time)) times.add(time.getTime());
      System.out.println(gson.toJson(Map.of("rows", List.of(times))));
    }
  }
}
