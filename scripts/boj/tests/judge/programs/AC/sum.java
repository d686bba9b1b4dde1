// Neither this comment's "public class Main" nor the file's name is the class.
package some.where;

class Helper {}

public class Solution {
    public static void main(String[] arguments) {
        java.util.Scanner input = new java.util.Scanner(System.in);
        System.out.println(input.nextInt() + input.nextInt());
    }
}
