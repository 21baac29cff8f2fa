// Add a result: known names are a tap away.
import { $ } from "../lib/dom.js";
import "../lib/every-page.js";
import { offerKnownNames } from "./known-names.js";

offerKnownNames($(".seating"));
