import type { ContentProblem } from "../../api/cluster-types";
import { Card } from "../../components/card";
import { Message } from "../../components/message";
import { useI18n } from "../../i18n/context";

export function ProblemsCard({ problems }: { problems: ContentProblem[] }) {
  const { t } = useI18n();
  if (problems.length === 0) return null;
  return (
    <Card title={t("figure.file_problems")}>
      <ul class="q-points">
        {problems.map(({ file, line, kind, subject }) => (
          <li key={`${file} ${line} ${subject}`}>
            <code>{line === null ? file : `${file}:${line}`}</code>{" "}
            <Message id={`problem.${kind}`} values={{ subject }} />
          </li>
        ))}
      </ul>
    </Card>
  );
}
