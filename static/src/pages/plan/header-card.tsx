import { CopyableCard } from "../../components/copyable";
import { useI18n } from "../../i18n/context";

/** The first lines of a script for a request. Several tasks of one CPU are no use to a program with threads. */
export function HeaderCard({
  title,
  sbatch,
  note,
}: {
  title: string;
  sbatch: string;
  note?: string;
}) {
  const { t } = useI18n();
  const isSpread = /--ntasks=(?!1$)/m.test(sbatch) && /--cpus-per-task=1$/m.test(sbatch);
  const usual = [t("plan.header_note"), isSpread && t("plan.header_tasks")]
    .filter(Boolean)
    .join(" ");
  return <CopyableCard title={title} text={`#!/bin/bash\n${sbatch}`} note={note ?? usual} />;
}
