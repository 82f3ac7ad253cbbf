<quiz>
  <question type="category">
    <category>
      <text>$course$/top/Exam 6b86/01 own_limit</text>
    </category>
  </question>
  <question type="numerical">
    <name>
      <text>own_limit 1</text>
    </name>
    <questiontext format="html">
      <text>&lt;p&gt;&lt;span class="nolink"&gt;A loss has the curvature λ = 71.5. Above which rate does descent diverge?&lt;/span&gt;&lt;/p&gt;&lt;p&gt;&lt;span class="nolink"&gt;Round only your final answer, to 4 decimal places.&lt;/span&gt;&lt;/p&gt;&lt;p&gt;&lt;span class="nolink"&gt;Type only the number, with no unit. Use a decimal point, and no comma or fraction. For a negative number, use the minus sign on your keyboard (-).&lt;/span&gt;&lt;/p&gt;</text>
    </questiontext>
    <defaultgrade>1</defaultgrade>
    <generalfeedback format="html">
      <text>&lt;p&gt;&lt;span class="nolink"&gt;The limit is 2 / 71.5 = 0.02797.&lt;/span&gt;&lt;/p&gt;</text>
    </generalfeedback>
    <answer fraction="100">
      <text>0.028</text>
      <tolerance>0.0001</tolerance>
      <feedback format="html">
        <text />
      </feedback>
    </answer>
    <answer fraction="0">
      <text>0.014</text>
      <tolerance>0.0001</tolerance>
      <feedback format="html">
        <text>&lt;p&gt;&lt;span class="nolink"&gt;Likely cause: the rate that lands on the bottom. It may overshoot.&lt;/span&gt;&lt;/p&gt;</text>
      </feedback>
    </answer>
    <answer fraction="0">
      <text>*</text>
      <tolerance>0</tolerance>
      <feedback format="html">
        <text />
      </feedback>
    </answer>
  </question>
  <question type="numerical">
    <name>
      <text>own_limit 2</text>
    </name>
    <questiontext format="html">
      <text>&lt;p&gt;&lt;span class="nolink"&gt;A loss has the curvature λ = 4.25. Above which rate does descent diverge?&lt;/span&gt;&lt;/p&gt;&lt;p&gt;&lt;span class="nolink"&gt;Round only your final answer, to 3 decimal places.&lt;/span&gt;&lt;/p&gt;&lt;p&gt;&lt;span class="nolink"&gt;Type only the number, with no unit. Use a decimal point, and no comma or fraction. For a negative number, use the minus sign on your keyboard (-).&lt;/span&gt;&lt;/p&gt;</text>
    </questiontext>
    <defaultgrade>1</defaultgrade>
    <generalfeedback format="html">
      <text>&lt;p&gt;&lt;span class="nolink"&gt;The limit is 2 / 4.25 = 0.4706.&lt;/span&gt;&lt;/p&gt;</text>
    </generalfeedback>
    <answer fraction="100">
      <text>0.471</text>
      <tolerance>0.001</tolerance>
      <feedback format="html">
        <text />
      </feedback>
    </answer>
    <answer fraction="0">
      <text>0.235</text>
      <tolerance>0.001</tolerance>
      <feedback format="html">
        <text>&lt;p&gt;&lt;span class="nolink"&gt;Likely cause: the rate that lands on the bottom. It may overshoot.&lt;/span&gt;&lt;/p&gt;</text>
      </feedback>
    </answer>
    <answer fraction="0">
      <text>*</text>
      <tolerance>0</tolerance>
      <feedback format="html">
        <text />
      </feedback>
    </answer>
  </question>
</quiz>
<!-- regression-course exam, format 2 -->
