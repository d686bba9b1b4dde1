// says: mistyped.java:3
public class Main {
    int answer = "3";
}
