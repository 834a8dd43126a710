import { fetchIndex } from "../../ui/dataset.ts";
import { Loaded } from "../../ui/Loaded.tsx";
import { mountPage } from "../../ui/Page.tsx";
import { Importer } from "./Importer.tsx";
import "./import.css";

mountPage(
  "import/",
  <>
    <h1>Add your own benchmarks</h1>
    <p className="quiet">
      A log becomes a machine in the calculator and in Compare, and two logs can be compared. They
      are read and kept in this browser, and sent nowhere.
    </p>
    <Loaded load={fetchIndex}>{(index) => <Importer index={index} />}</Loaded>
  </>,
);
