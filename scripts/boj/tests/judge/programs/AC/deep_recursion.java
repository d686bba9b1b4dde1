// options: --memory-limit 256
public class Main {
    static int depth(int left) {
        return left == 0 ? 0 : depth(left - 1) + 1;
    }

    public static void main(String[] arguments) {
        System.out.println(depth(1_000_000) - 999_997);
    }
}
