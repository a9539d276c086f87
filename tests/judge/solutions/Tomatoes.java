package farm;

import java.util.ArrayDeque;
import java.util.Scanner;

// A right solution to `tomato`. Its file and its class need not be the usual public class Main.
class Box {
    public class Unused {}

    static final int[][] STEPS = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
}

public final class Ripener {
    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        int columns = in.nextInt(), rows = in.nextInt(), unripe = 0, last = 0;
        int[][] box = new int[rows][columns];
        ArrayDeque<int[]> queue = new ArrayDeque<>();
        for (int row = 0; row < rows; row++)
            for (int column = 0; column < columns; column++) {
                box[row][column] = in.nextInt();
                if (box[row][column] == 1) queue.add(new int[] {row, column, 0});
                if (box[row][column] == 0) unripe++;
            }
        while (!queue.isEmpty()) {
            int[] at = queue.poll();
            last = at[2];
            for (int[] step : Box.STEPS) {
                int row = at[0] + step[0], column = at[1] + step[1];
                if (row < 0 || row >= rows || column < 0 || column >= columns) continue;
                if (box[row][column] != 0) continue;
                box[row][column] = 1;
                unripe--;
                queue.add(new int[] {row, column, last + 1});
            }
        }
        System.out.println(unripe > 0 ? -1 : last);
    }
}
