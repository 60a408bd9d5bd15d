import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.charset.StandardCharsets;
import javax.tools.*;

/** Prints a row, as rows.ts reads them, for each declaration that javac sees as documented. */
public class JavaWitness {
  public static void main(String[] paths) throws Exception {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    StandardJavaFileManager files = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8);
    JavacTask task = (JavacTask) javac.getTask(null, files, error -> {}, null, null, files.getJavaFileObjects(paths));
    for (CompilationUnitTree unit : task.parse()) {
      for (Tree type : unit.getTypeDecls()) visit(Trees.instance(task), new TreePath(new TreePath(unit), type));
    }
  }

  static void visit(Trees trees, TreePath path) {
    if (path.getLeaf() instanceof MethodTree method) report(trees, path, method.getName());
    if (path.getLeaf() instanceof ClassTree type) {
      report(trees, path, type.getSimpleName());
      for (Tree member : type.getMembers()) visit(trees, new TreePath(path, member));
    }
  }

  static void report(Trees trees, TreePath path, CharSequence name) {
    if (trees.getDocComment(path) == null) return;
    CompilationUnitTree unit = path.getCompilationUnit();
    long line = unit.getLineMap().getLineNumber(trees.getSourcePositions().getStartPosition(unit, path.getLeaf()));
    System.out.println("documented\t" + unit.getSourceFile().getName() + "\t" + line + "\t" + name);
  }
}
