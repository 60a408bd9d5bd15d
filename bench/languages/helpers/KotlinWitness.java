import java.nio.file.*;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.jetbrains.kotlin.cli.jvm.compiler.*;
import com.intellij.openapi.util.Disposer;
import com.intellij.psi.*;
import org.jetbrains.kotlin.config.CompilerConfiguration;
import org.jetbrains.kotlin.psi.*;

/** Prints what the Kotlin compiler's parser sees in the files named on the command line, as rows.ts reads it. */
public class KotlinWitness {
  public static void main(String[] paths) throws Exception {
    var environment = KotlinCoreEnvironment.createForProduction(
        Disposer.newDisposable(), new CompilerConfiguration(), EnvironmentConfigFiles.JVM_CONFIG_FILES);
    var factory = new KtPsiFactory(environment.getProject(), false);
    for (String path : paths) {
      String source = Files.readString(Path.of(path)).replace("\r\n", "\n");
      var code = new StringBuilder();
      visit(path, source, factory.createFile("judged.kt", source), code);
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(code.toString().getBytes("UTF-8"));
      System.out.println("code\t" + path + "\t" + HexFormat.of().formatHex(digest));
    }
    System.exit(0);
  }

  static void visit(String path, String source, PsiElement element, StringBuilder code) {
    if (element instanceof PsiComment || element instanceof PsiWhiteSpace) return;
    if (element instanceof PsiErrorElement error) {
      System.out.println("error\t" + path + "\t" + error.getErrorDescription());
    }
    if (isCovered(element) && element instanceof KtNamedDeclaration named && named.getDocComment() != null) {
      long line = source.substring(0, named.getTextOffset()).chars().filter(c -> c == '\n').count() + 1;
      System.out.println("documented\t" + path + "\t" + line + "\t" + named.getName());
    }
    code.append(element.getFirstChild() == null ? element.getText() : element.getNode().getElementType()).append('\n');
    for (PsiElement child = element.getFirstChild(); child != null; child = child.getNextSibling()) {
      visit(path, source, child, code);
    }
  }

  static boolean isCovered(PsiElement element) {
    boolean isKind = element instanceof KtNamedFunction || element instanceof KtSecondaryConstructor
        || element instanceof KtTypeAlias || element instanceof KtClassOrObject && !(element instanceof KtEnumEntry);
    return isKind && !KtPsiUtil.isLocal((KtDeclaration) element);
  }
}
