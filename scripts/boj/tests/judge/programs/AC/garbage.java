// It keeps an array of 70% of the limit, and makes far more garbage than that.
// options: --memory-limit 256
public class Main {
    public static void main(String[] arguments) {
        byte[] kept = new byte[180 << 20];
        int[][] recent = new int[1000][];
        for (int at = 0; at < 2_000_000; at++) recent[at % 1000] = new int[64];
        System.out.println(kept[recent[0][0]] + 3);
    }
}
